// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Profiles whose stacks are bare addresses, followed by the process's memory
/// map. jemalloc and gperftools write these.

#ifndef PADLINT_PROFILE_RAWSTACKS_H
#define PADLINT_PROFILE_RAWSTACKS_H

#include "profile/Profile.h"

namespace padlint {

struct RawStacks {
  struct Stack {
    /// Return addresses, innermost first.
    std::vector<uint64_t> Addresses;
    Blocks Live;
  };

  /// A part of a file in the address space.
  struct Mapping {
    uint64_t Begin = 0;
    uint64_t End = 0;
    uint64_t FileOffset = 0;
    std::string Path;
  };

  /// All but its stacks and frames.
  Profile Header;
  std::vector<Stack> Stacks;
  /// Only the executable ones.
  std::vector<Mapping> Mappings;
  bool HasMap = false;

  /// Takes \p Line if it is of the memory map, or starts it.
  bool readMapLine(StringRef Line);
};

/// The numbers of `0x1a 0x2b`.
std::optional<std::vector<uint64_t>> parseAddresses(StringRef Text);

/// Takes `12: 480` off the front of \p Text.
std::optional<Blocks> consumeCountAndBytes(StringRef &Text);

/// The factor from \p Sampled to all the blocks, if the allocator takes a
/// sample each \p Interval bytes on average.
double samplingFactor(const Blocks &Sampled, uint64_t Interval);

/// Looks the addresses up in the mapped files, or in those of \p Binaries that
/// have their names. One that has no such name is the program.
Expected<Profile> symbolize(RawStacks Raw, ArrayRef<std::string> Binaries);

} // namespace padlint

#endif // PADLINT_PROFILE_RAWSTACKS_H
