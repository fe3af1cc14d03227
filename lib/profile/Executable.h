// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds out from a program's file how its heap can be profiled.

#ifndef PADLINT_PROFILE_EXECUTABLE_H
#define PADLINT_PROFILE_EXECUTABLE_H

#include "model/Allocator.h"

namespace padlint {

struct LinkedAllocator {
  /// Nothing for the C library's, or for one that is not known.
  std::optional<Allocator> Kind;
  /// heaptrack cannot intercept the program's calls: the allocator is linked
  /// in statically, or is called by names of its own, such as `mallocx`.
  bool BypassesHeaptrack = false;
  bool HasProfiler = false;
  /// The shared libraries that have the standard `operator new`.
  std::vector<std::string> CXXRuntime;
};

/// Knows nothing of a file that is no ELF program. \p Preloaded is the value of
/// LD_PRELOAD.
LinkedAllocator findLinkedAllocator(const std::string &Program,
                                    StringRef Preloaded);

} // namespace padlint

#endif // PADLINT_PROFILE_EXECUTABLE_H
