// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Lints the one translation unit that a compiler or clang-tidy has parsed.

#ifndef PADLINT_TOOL_PLUGINS_HOSTEDLINT_H
#define PADLINT_TOOL_PLUGINS_HOSTEDLINT_H

#include "ast/RecordsPass.h"
#include "config/Settings.h"
#include "extract/Extractor.h"
#include "model/Report.h"
#include "clang/Basic/Diagnostic.h"

namespace clang {
class SourceManager;
} // namespace clang

namespace padlint {

struct HostedFinding {
  Finding Found;
  clang::SourceLocation Loc;
  /// Only for a record that no other file can see.
  std::vector<clang::FixItHint> FixIts;
};

/// The settings nearest to the main file, with \p Overrides, which are lines of
/// a settings file.
Expected<Settings> findHostedSettings(const clang::SourceManager &Sources,
                                      StringRef Overrides);

struct HostedPasses {
  std::unique_ptr<Pass> Records = makeRecordsPass();
  /// It runs only if a fix-it may come of it.
  std::unique_ptr<Pass> Uses = makeUsesPass();
  const clang::Preprocessor *Macros = nullptr;

  /// Call before the parse.
  void watch(clang::Preprocessor &Watched) {
    Macros = &Watched;
    Records->watch(Watched);
    Uses->watch(Watched);
  }
};

/// Finds nothing in code with errors.
Expected<std::vector<HostedFinding>> lintHosted(clang::ASTContext &Context,
                                                const HostedPasses &Passes,
                                                const Settings &Config);

} // namespace padlint

#endif // PADLINT_TOOL_PLUGINS_HOSTEDLINT_H
