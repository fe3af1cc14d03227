// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// In C, starts after the header that earlier files started with. Parses the
/// rest without the code that records seldom need, and again with what turns
/// out to be missed.

#include "parse/SkippingStrategy.h"
#include "parse/shortcuts/CodeHider.h"
#include "parse/shortcuts/PrecompiledPrefix.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace padlint {

namespace {
class HideCodeStrategy final : public SkippingStrategy {
public:
  StringRef name() const override { return "hide-code"; }

  void prepare(CompilerInvocation &Invocation, FileSystem &Files) override {
    SkippingStrategy::prepare(Invocation, Files);
    Prefix =
        WasRefused || !leavesOutText() ? nullptr : Prefixes.find(task(), Files);
    IsServed = false;
    if (leavesOutText())
      Files = Hider.hideIn(Files, task().MainText);
    if (Prefix)
      Prefix->attach(Invocation, Files);
  }
  std::unique_ptr<ASTConsumer> watch(CompilerInstance &Compiler) override {
    std::unique_ptr<ASTConsumer> Watcher = SkippingStrategy::watch(Compiler);
    if (leavesOutText())
      Hider.watch(Compiler.getPreprocessor());
    if (Prefix) {
      skipper().hazards().inherit(Prefix->matteringMacros());
      Compiler.getPreprocessor().setCounterValue(Prefix->counter());
    }
    return Watcher;
  }
  const IncludeGraph *precompiledIncludes() const override {
    return Prefix ? &Prefix->includes() : nullptr;
  }
  void conclude(Program &Result) override {
    if (IsServed)
      Result.merge(Program(Prefix->program()));
  }

protected:
  Review judge(const FinishedRun &Run) override {
    switch (leavesOutText()
                ? Hider.learn(Run.Errors, Run.Context, skipper().hazards())
                : CodeHider::NothingMissed) {
    case CodeHider::ShowsMore:
      return Review::Retry;
    case CodeHider::CannotTell:
      return Review::FallBack;
    case CodeHider::NothingMissed:
      // Errors bear on the records that come before them too.
      IsServed = Prefix && Run.Errors.all().empty();
      WasRefused = Prefix && !IsServed;
      return WasRefused ? Review::Retry : SkippingStrategy::judge(Run);
    }
    llvm_unreachable("unknown lesson");
  }

  bool start() override {
    WasRefused = false;
    return isOneOfMany(Language::C);
  }

private:
  CodeHider Hider;
  PrecompiledPrefixes Prefixes;
  // Of the file at hand.
  const PrecompiledPrefix *Prefix = nullptr;
  bool WasRefused = false;
  bool IsServed = false;
};
} // namespace

std::unique_ptr<Strategy> makeHideCodeStrategy() {
  return std::make_unique<HideCodeStrategy>();
}

} // namespace padlint
