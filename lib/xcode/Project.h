// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Turns Xcode's projects into ordinary compile commands.
///
///     project.pbxproj → PropertyList → targets, files ┐
///     xcconfig files  → BuildSettings → CompileFlags  ┴ jobs

#ifndef PADLINT_XCODE_PROJECT_H
#define PADLINT_XCODE_PROJECT_H

#include "toolchain/Job.h"

namespace padlint {

struct XcodeChoice {
  /// Empty for all of them.
  std::vector<std::string> Targets;
  /// Empty for Release, or for the default of a project that has no Release.
  std::string Configuration;
};

struct XcodeCommands {
  std::vector<Job> Jobs;
  /// What was chosen, and what was not found.
  std::vector<std::string> Notices;
};

/// \p Bundles are projects or workspaces. Messages name files from \p Root.
Expected<XcodeCommands> readXcodeBundles(ArrayRef<std::string> Bundles,
                                         const XcodeChoice &Choice,
                                         StringRef Root);

} // namespace padlint

#endif // PADLINT_XCODE_PROJECT_H
