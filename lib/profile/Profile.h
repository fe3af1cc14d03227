// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What was live on the heap in a run, whichever tool recorded it.

#ifndef PADLINT_PROFILE_PROFILE_H
#define PADLINT_PROFILE_PROFILE_H

#include "model/Allocator.h"
#include "model/Census.h"
#include "llvm/Support/Allocator.h"
#include <deque>

namespace padlint {

struct Frame {
  /// Either may be empty. DHAT gives a file's name without its folder.
  StringRef Function;
  StringRef File;
  unsigned Line = 0;
};

/// How often each of some bytes of a block is read or written, on average.
struct AccessRun {
  /// The run starts where the one before it ends.
  uint32_t End = 0;
  float Accesses = 0;
};

/// Blocks that were made with one stack.
struct Blocks {
  uint64_t Count = 0;
  /// Of them all.
  uint64_t Bytes = 0;
  /// So many of Bytes may be the allocator's rounding, and were not asked for.
  uint64_t Rounding = 0;
  /// Their sizes differ, and only the sum is known.
  bool AreMixed = false;
  /// `realloc` may have changed the size that the stack asked for.
  bool MayBeResized = false;
  /// Only DHAT has these.
  std::vector<AccessRun> Accesses = {};

  uint64_t meanSize() const { return Bytes / Count; }
};

struct Profile {
  /// One return address, on top of the trace of its caller.
  struct Trace {
    /// A range of Frames: the inlined functions there, innermost first.
    uint32_t FirstFrame = 0;
    uint32_t FrameCount = 0;
    /// An earlier trace. Trace 0 is the empty stack.
    uint32_t Parent = 0;
  };

  struct Stack {
    uint32_t Innermost = 0;
    SmallVector<Blocks, 1> Live;
  };

  /// A row from one of Apple's tools, which have no stacks.
  struct ClassCount {
    std::string Name;
    /// Whole blocks.
    Blocks Live;
    /// If set, the blocks are no instances. This ivar of the class holds them.
    std::string Ivar = {};
  };

  Profiler Tool = Profiler::Heaptrack;
  /// The program that ran.
  std::string Command;
  /// Set if the profile tells.
  std::optional<Allocator> Heap;
  /// The counts are scaled up from samples.
  bool IsEstimate = false;
  /// The most anonymous memory that the program had resident, or 0 if unknown.
  uint64_t ResidentBytes = 0;
  /// What the profile is known to lack.
  std::vector<Reason> BlindSpots;

  std::vector<Frame> Frames;
  std::deque<Trace> Traces{{}};
  std::vector<Stack> Stacks;
  std::vector<ClassCount> Classes;
  /// Holds the text of the frames.
  llvm::BumpPtrAllocator Text;

  bool isFromApple() const {
    return Tool == Profiler::AppleHeap || Tool == Profiler::Instruments;
  }
  /// At most \p Most indices into Frames, innermost first.
  SmallVector<uint32_t, 32> framesOf(const Stack &S, size_t Most) const;
};

/// Reads a profile of any kind, which zstd or gzip may have compressed. \p
/// Binaries stand in for the program and libraries of the same names.
Expected<Profile> readProfile(StringRef Path,
                              ArrayRef<std::string> Binaries = {});

/// The allocator that the shared library at \p Path is, if it is one.
std::optional<Allocator> allocatorOfLibrary(StringRef Path);

} // namespace padlint

#endif // PADLINT_PROFILE_PROFILE_H
