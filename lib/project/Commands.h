// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Makes a build's compile command into ones that Clang can run.

#ifndef PADLINT_PROJECT_COMMANDS_H
#define PADLINT_PROJECT_COMMANDS_H

#include "frontend/Parse.h"
#include "lint/Settings.h"
#include "project/Database.h"

namespace padlint {

/// One command for each target of \p Original. Warnings and problems are added
/// to \p Into.
std::vector<Command> makeCommands(const Job &Original, const Settings &Config,
                                  llvm::vfs::FileSystem &Files, Program &Into);

/// Parses \p Original for each of its targets.
Program parseJob(const Job &Original, const Settings &Config,
                 const ParseOptions &Options, const FileSystem &Files);

} // namespace padlint

#endif // PADLINT_PROJECT_COMMANDS_H
