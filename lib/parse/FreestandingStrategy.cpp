// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Where a target's C library is absent, makes do with Clang's own <stdint.h>
/// and the like, which serve any target.

#include "parse/SkippingStrategy.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace clang;

namespace padlint {

namespace {
class FreestandingStrategy final : public SkippingStrategy {
public:
  StringRef name() const override { return "freestanding"; }

  void prepare(CompilerInvocation &Invocation, FileSystem &Files) override {
    SkippingStrategy::prepare(Invocation, Files);
    Invocation.getLangOpts().Freestanding = true;
  }

  void conclude(Program &Result) override {
    if (!Result.Problems.empty())
      Result.Notices.insert(
          "if a missing header is the target's own, install its C library or "
          "name one with --extra-arg=--sysroot=DIR");
  }

protected:
  bool start() override {
    return task().Compile.Retargeted && !task().isFirstTry() &&
           task().EarlierErrors->has(diag::err_pp_file_not_found);
  }
};
} // namespace

std::unique_ptr<Strategy> makeFreestandingStrategy() {
  return std::make_unique<FreestandingStrategy>();
}

} // namespace padlint
