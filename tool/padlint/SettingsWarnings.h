// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Settings that are valid, and yet unlikely to be what the user meant.

#ifndef PADLINT_TOOL_PADLINT_SETTINGSWARNINGS_H
#define PADLINT_TOOL_PADLINT_SETTINGSWARNINGS_H

#include "config/Settings.h"

namespace padlint {

/// The text of a warning for each.
std::vector<std::string> findSettingsWarnings(const Settings &Config,
                                              StringRef WorkingFolder);

} // namespace padlint

#endif // PADLINT_TOOL_PADLINT_SETTINGSWARNINGS_H
