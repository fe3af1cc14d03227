// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The readers of profiles, one for each file of this folder.

#ifndef PADLINT_PROFILE_FORMATS_H
#define PADLINT_PROFILE_FORMATS_H

#include "profile/ByteStream.h"
#include "profile/RawStacks.h"

namespace padlint {

Expected<Profile> readHeaptrack(ByteStream &Input);
Expected<Profile> readDHAT(ByteStream &Input);
Expected<RawStacks> readJemalloc(ByteStream &Input);
Expected<RawStacks> readGperftools(ByteStream &Input);
Expected<Profile> readAppleHeap(ByteStream &Input);
Expected<Profile> readInstruments(ByteStream &Input);

/// No size or count can reach this, so sums of them do not overflow.
inline constexpr uint64_t AddressSpace = uint64_t{1} << 48;

Error damagedLine(uint64_t Number);

} // namespace padlint

#endif // PADLINT_PROFILE_FORMATS_H
