// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Where there is no Apple SDK, parses again for as long as the errors show
/// something more to declare.

#include "parse/SkippingStrategy.h"
#include "parse/sdk/StandInSDK.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace clang;

namespace padlint {

namespace {
class WithoutSDKStrategy final : public SkippingStrategy {
public:
  StringRef name() const override { return "without-sdk"; }

  void prepare(CompilerInvocation &Invocation, FileSystem &Files) override {
    SkippingStrategy::prepare(Invocation, Files);
    SDK->attach(Invocation, Files);
  }

  std::unique_ptr<ASTConsumer> watch(CompilerInstance &Compiler) override {
    SDK->watch(Compiler.getPreprocessor());
    return SkippingStrategy::watch(Compiler);
  }

  void conclude(Program &Result) override {
    SDK->report(task().Compile.Assumed, Result);
  }

protected:
  Review judge(const FinishedRun &Run) override {
    ParseErrors &Errors = Run.Errors;
    if (SDK->learn(Errors, Run.Context))
      return Review::Retry;
    Errors.AreExpected = SDK->isInUse();
    Errors.MissedHeader |= SDK->isInUse();
    if (SDK->isInUse())
      SDK->addGaps(Errors);
    return Review::Accept;
  }

  bool start() override {
    SDK.emplace(task().Compile.File, task().Options.Root);
    return task().Compile.LacksSDK;
  }

private:
  std::optional<StandInSDK> SDK;
};
} // namespace

std::unique_ptr<Strategy> makeWithoutSDKStrategy() {
  return std::make_unique<WithoutSDKStrategy>();
}

} // namespace padlint
