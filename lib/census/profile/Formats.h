// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The readers of profiles. Each is given the first bytes, and the rest to
/// read.

#ifndef PADLINT_CENSUS_PROFILE_FORMATS_H
#define PADLINT_CENSUS_PROFILE_FORMATS_H

#include "census/profile/ByteStream.h"
#include "census/profile/Profile.h"

namespace padlint {

Expected<Profile> readHeaptrack(StringRef Start, ByteStream &Rest);
Expected<Profile> readDHAT(StringRef Start, ByteStream &Rest);

} // namespace padlint

#endif // PADLINT_CENSUS_PROFILE_FORMATS_H
