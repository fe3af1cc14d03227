// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Runs a command under heaptrack.

#ifndef PADLINT_CENSUS_PROFILE_RECORDER_H
#define PADLINT_CENSUS_PROFILE_RECORDER_H

#include "census/profile/Profile.h"

namespace padlint {

/// \p Command is for the shell, and starts with the program to profile. Its
/// output is shown only if it fails.
Expected<Profile> recordProfile(StringRef Command);

} // namespace padlint

#endif // PADLINT_CENSUS_PROFILE_RECORDER_H
