// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What a verb asks of each parse.

#ifndef PADLINT_PARSE_PARSEOPTIONS_H
#define PADLINT_PARSE_PARSEOPTIONS_H

#include "ast/Pass.h"
#include "toolchain/Commands.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace padlint {

/// The passes that a verb may ask for. That of records always runs.
struct PassSet {
  bool Uses = false;
  bool Storage = false;
  /// Only together with Uses.
  bool Values = false;

  bool Exposure = false;

  bool needsEveryBody() const { return Uses || Storage || Exposure; }

  void map(auto &IO) {
    IO("uses", Uses);
    IO("storage", Storage);
    IO("values", Values);
    IO("exposure", Exposure);
  }
};

/// Fresh passes for one translation unit, in the order in which they run.
std::vector<std::unique_ptr<Pass>> makePasses(const PassSet &Wanted);

struct ParseOptions : CollectOptions {
  PassSet Passes = {};
  /// Take no shortcut.
  bool Deep = false;
  /// Some shortcuts are worth their cost only over many files.
  bool ServesManyFiles = false;
  /// May change how Clang is run, as by attaching a preamble.
  std::function<void(clang::CompilerInvocation &, FileSystem &)> Adjust = {};

  bool allowsShortcuts() const { return !Deep && !Passes.needsEveryBody(); }
};

} // namespace padlint

#endif // PADLINT_PARSE_PARSEOPTIONS_H
