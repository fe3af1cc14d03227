// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// In C, parses without the code that records seldom need, and again with what
/// turns out to be missed.

#include "parse/SkippingStrategy.h"
#include "parse/shortcuts/CodeHider.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace clang;

namespace padlint {

namespace {
class HideCodeStrategy final : public SkippingStrategy {
public:
  StringRef name() const override { return "hide-code"; }

  void prepare(CompilerInvocation &Invocation, FileSystem &Files) override {
    SkippingStrategy::prepare(Invocation, Files);
    Files = Hider.hideIn(Files, task().Compile.File);
  }

  Review review(ParseErrors &Errors, const ASTContext &Context) override {
    switch (Hider.learn(Errors, Context, skipper())) {
    case CodeHider::ShowsMore:
      return Review::Retry;
    case CodeHider::CannotTell:
      return Review::FallBack;
    case CodeHider::NothingMissed:
      return SkippingStrategy::review(Errors, Context);
    }
    llvm_unreachable("unknown lesson");
  }

protected:
  bool start() override { return isOneOfMany(Language::C); }

private:
  CodeHider Hider;
};
} // namespace

std::unique_ptr<Strategy> makeHideCodeStrategy() {
  return std::make_unique<HideCodeStrategy>();
}

} // namespace padlint
