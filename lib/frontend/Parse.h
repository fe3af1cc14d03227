// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Runs Clang on one file.

#ifndef PADLINT_FRONTEND_PARSE_H
#define PADLINT_FRONTEND_PARSE_H

#include "frontend/Collect.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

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

class CodeHider;
class StandardLibraries;

struct ParseOptions : CollectOptions {
  /// Take no shortcut.
  bool Deep = false;
  /// Run collectUses as well. It needs Deep.
  bool Uses = false;
  /// May change how Clang is run, as by attaching a preamble.
  std::function<void(clang::CompilerInvocation &, FileSystem &)> Adjust;
  /// These are worth their cost only if they are kept for many files.
  CodeHider *Hider = nullptr;
  StandardLibraries *Libraries = nullptr;
};

/// Reads through \p Files and writes nothing. Whatever goes wrong becomes one
/// of the program's problems.
Program parse(const Command &Compile, const ParseOptions &Options,
              const FileSystem &Files);

} // namespace padlint

#endif // PADLINT_FRONTEND_PARSE_H
