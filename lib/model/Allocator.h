// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The heaps whose size classes padlint knows.

#ifndef PADLINT_MODEL_ALLOCATOR_H
#define PADLINT_MODEL_ALLOCATOR_H

#include "model/LLVM.h"

namespace padlint {

enum class Allocator : uint8_t {
  Bucket16,
  AppleMagazine,
  AppleXzone,
  Glibc,
  Musl,
  Jemalloc,
  Mimalloc,
  Tcmalloc,
  Kmalloc,
  Scudo,
  Newlib,
  NewlibNano,
  Dlmalloc,
  Windows,
};

/// The names that users write, indexed by Allocator.
ArrayRef<StringRef> allocatorNames();
StringRef nameOf(Allocator Kind);
std::optional<Allocator> parseAllocator(StringRef Name);

} // namespace padlint

#endif // PADLINT_MODEL_ALLOCATOR_H
