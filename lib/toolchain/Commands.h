// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Makes a build's compile command into ones that Clang can run.

#ifndef PADLINT_TOOLCHAIN_COMMANDS_H
#define PADLINT_TOOLCHAIN_COMMANDS_H

#include "config/Settings.h"
#include "facts/Program.h"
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
  /// See Job::IsAlone.
  bool IsAlone = false;
  /// The job is optional, and its errors are not expected.
  bool StopsAtError = false;
  /// The target is not the command's own, so its C library may be absent.
  bool Retargeted = false;
  /// Zero unless the build's compiler is GCC.
  unsigned GCCMajor = 0;
  /// The flags that give Clang that compiler's version macros. They are kept
  /// apart, since some code parses only without them.
  std::vector<std::string> Identity = {};
  /// See SortedFlags::Warnings.
  std::vector<std::string> Warnings = {};
  /// The folders of GCC's own headers that are searched.
  std::vector<std::string> PrivateHeaders = {};
  /// For one of another command's Imports: its module, and those that it
  /// imports.
  std::string ModuleName = {};
  std::vector<std::string> Needs = {};
  /// Each comes after those that it needs.
  std::vector<Command> Imports = {};
};

/// Where Clang's own headers are.
std::string resourceFolder();

/// One command for each target of \p Original. Warnings and problems are added
/// to \p Into.
std::vector<Command> makeCommands(const Job &Original, const Settings &Config,
                                  llvm::vfs::FileSystem &Files, Program &Into);

} // namespace padlint

#endif // PADLINT_TOOLCHAIN_COMMANDS_H
