// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The base of the strategies that pass over function bodies.

#ifndef PADLINT_PARSE_SKIPPINGSTRATEGY_H
#define PADLINT_PARSE_SKIPPINGSTRATEGY_H

#include "parse/Strategy.h"
#include "parse/shortcuts/BodySkipper.h"

namespace clang {
enum class Language : uint8_t;
} // namespace clang

namespace padlint {

/// Skips nothing where the options allow no shortcut.
class SkippingStrategy : public Strategy {
public:
  bool takes(const ParseTask &Next) final;
  void prepare(clang::CompilerInvocation &Invocation,
               FileSystem &Files) override;
  std::unique_ptr<clang::ASTConsumer>
  watch(clang::CompilerInstance &Compiler) override;

  Review review(const FinishedRun &Run) final;

protected:
  /// Reviews a run that skipped the right bodies, as far as can be told so far.
  virtual Review judge(const FinishedRun &Run) { return Strategy::review(Run); }
  /// Whether to try this on task().
  virtual bool start() = 0;
  /// Asked after each declaration. True ends the run.
  virtual bool givesUp() const { return false; }

  const ParseTask &task() const { return *Task; }
  /// Whether the run under way may leave out code with its macros unexpanded.
  bool leavesOutText() const { return skips() && !ExpandsAll; }
  /// That of the run under way.
  BodySkipper &skipper() { return *Skipper; }
  /// Whether task() is a file in \p Kind, on which work may be invested.
  bool isOneOfMany(clang::Language Kind) const;

private:
  class Consumer;
  bool skips() const { return Task->Options.allowsShortcuts(); }
  bool lacksBodies() const {
    return skips() && Skipper->sawTemplate() && !KeepsTemplates;
  }

  const ParseTask *Task = nullptr;
  std::optional<BodySkipper> Skipper;
  /// See BodySkipper. It starts out as the last file needed it, which spares a
  /// run and changes no result.
  bool KeepsTemplates = false;
  /// A run showed that a macro which it did not expand may have mattered.
  bool ExpandsAll = false;
};

} // namespace padlint

#endif // PADLINT_PARSE_SKIPPINGSTRATEGY_H
