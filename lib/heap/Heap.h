// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What a request costs under real allocators. Sizes here are in bytes.

#ifndef PADLINT_HEAP_HEAP_H
#define PADLINT_HEAP_HEAP_H

#include "model/Allocator.h"
#include "model/Target.h"
#include "llvm/TargetParser/Triple.h"

namespace padlint {

/// The allocator that programs for \p Platform usually get.
Allocator defaultAllocator(const Target &Platform);

/// Those that a program for \p Platform can be linked with instead.
std::vector<Allocator> replacementAllocators(const Target &Platform);

/// \p Request rounded up to a multiple of 16, and at least 16.
uint64_t bucket16(uint64_t Request);

/// One allocator on one platform.
class Heap {
public:
  Heap(Allocator Kind, llvm::Triple Platform)
      : Kind(Kind), Platform(std::move(Platform)) {}
  Heap(Allocator Kind, const Target &Platform);

  /// The same heap, for blocks that must start at a multiple of \p Align.
  Heap alignedTo(uint64_t Align) const;

  Allocator kind() const { return Kind; }

  /// What malloc_usable_size, or malloc_size, returns.
  uint64_t usable(uint64_t Request) const;

  /// The distance between two live blocks of this size.
  uint64_t footprint(uint64_t Request) const;

  /// How far \p Request can grow at the same footprint.
  uint64_t spare(uint64_t Request) const;

  /// How far \p Request must shrink for a smaller footprint; 0 if none exists.
  uint64_t excess(uint64_t Request) const;

private:
  /// Whether glibc maps whole pages for \p Request alone.
  bool isMapped(uint64_t Request) const;
  /// The bytes of the block for \p Request that the allocator keeps for itself.
  uint64_t overhead(uint64_t Request) const;
  /// The block that serves \p Request, its overhead included.
  uint64_t blockSize(uint64_t Request) const;

  Allocator Kind;
  llvm::Triple Platform;
  /// The alignment of every block of kmalloc.
  uint64_t KernelAlign = 8;
  uint64_t BlockAlign = 1;
};

} // namespace padlint

#endif // PADLINT_HEAP_HEAP_H
