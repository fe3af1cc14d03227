// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Turns the build settings of a target into Clang's flags.

#ifndef PADLINT_XCODE_COMPILEFLAGS_H
#define PADLINT_XCODE_COMPILEFLAGS_H

#include "xcode/BuildSettings.h"

namespace padlint {

/// Xcode's own values, which come before those of any project.
BuildSettings defaultBuildSettings(StringRef Project, StringRef Target,
                                   StringRef Configuration);

class TargetFlags {
public:
  /// Chooses the platform, and has \p Values hold its conditions against that.
  /// Relative paths start at \p Folder.
  TargetFlags(BuildSettings Given, std::string Folder);

  /// Whether the target builds \p File, which has these platform filters.
  bool builds(StringRef File, ArrayRef<StringRef> Filters);
  /// \p FileType is Xcode's name for the language, if it is set. \p OwnFlags
  /// are those of this file alone.
  std::vector<std::string> commandFor(StringRef File, StringRef FileType,
                                      StringRef OwnFlags);

private:
  void addSearchPaths(StringRef Setting, StringRef Flag);

  BuildSettings Values;
  std::string Folder;
  StringRef System;
  /// The flags for files of any language.
  std::vector<std::string> Common;
};

} // namespace padlint

#endif // PADLINT_XCODE_COMPILEFLAGS_H
