// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What was live at the peak of a run, whichever tool recorded it.

#ifndef PADLINT_CENSUS_PROFILE_PROFILE_H
#define PADLINT_CENSUS_PROFILE_PROFILE_H

#include "model/LLVM.h"
#include "llvm/Support/Allocator.h"

namespace padlint {

struct Frame {
  /// Either may be empty. DHAT gives a file's name without its folder.
  StringRef Function;
  StringRef File;
  unsigned Line = 0;
};

/// Blocks that were made with one stack.
struct Blocks {
  uint64_t Count = 0;
  /// Of them all.
  uint64_t Bytes = 0;
  /// Their sizes differ, and only the sum is known.
  bool AreMixed = false;
  /// From DHAT: how often each byte of a block is read or written, on average.
  std::vector<float> Touches = {};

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

  /// The program that ran.
  std::string Command;
  std::vector<Frame> Frames;
  std::vector<Trace> Traces{{}};
  std::vector<Stack> Stacks;
  /// Holds the text of the frames.
  llvm::BumpPtrAllocator Text;

  /// At most \p Most indices into Frames, innermost first.
  SmallVector<uint32_t, 32> framesOf(const Stack &S, size_t Most) const;
};

/// Reads a file of heaptrack or DHAT, which zstd or gzip may have compressed.
Expected<Profile> readProfile(StringRef Path);

} // namespace padlint

#endif // PADLINT_CENSUS_PROFILE_PROFILE_H
