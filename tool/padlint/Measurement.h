// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Gets the profile that the options ask for, and loses none that took a run.

#ifndef PADLINT_TOOL_MEASUREMENT_H
#define PADLINT_TOOL_MEASUREMENT_H

#include "Session.h"
#include "profile/Recorder.h"

namespace padlint {

/// Runs the program, and saves its profile if the options say so.
Expected<Profile> recordProfile(const Session &S, const Recorder &Runner);

/// Removes the profiles that were recorded or, if the verb \p HasFailed, says
/// where they are.
void settleRecordings(const Session &S, bool HasFailed);

} // namespace padlint

#endif // PADLINT_TOOL_MEASUREMENT_H
