// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Makes a build's compile command into ones that Clang can run.

#ifndef PADLINT_TOOLCHAIN_COMMANDS_H
#define PADLINT_TOOLCHAIN_COMMANDS_H

#include "config/Settings.h"
#include "model/Program.h"
#include "toolchain/Job.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace padlint {

using FileSystem = llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

/// A compile command that Clang's driver accepts.
struct Command {
  std::string Directory;
  /// Absolute.
  std::string File;
  std::vector<std::string> Arguments;
  /// What the command assumes, such as "arm64 iOS with ARC", if it made up
  /// the target.
  std::string Assumed;
  /// The target is Apple's, and no SDK is at hand.
  bool LacksSDK = false;
  /// The target is not the command's own, so its C library may be absent.
  bool Retargeted = false;
};

/// One command for each target of \p Original. Warnings and problems are added
/// to \p Into.
std::vector<Command> makeCommands(const Job &Original, const Settings &Config,
                                  llvm::vfs::FileSystem &Files, Program &Into);

} // namespace padlint

#endif // PADLINT_TOOLCHAIN_COMMANDS_H
