// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Parses a header without the prefix header that includes it, since
/// `#pragma once` does not stop a main file from being read again.

#include "parse/SkippingStrategy.h"
#include "toolchain/FileTypes.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace padlint {

namespace {

class WithoutPrefixStrategy final : public SkippingStrategy {
public:
  StringRef name() const override { return "without-prefix"; }

  void prepare(CompilerInvocation &Invocation, FileSystem &Files) override {
    SkippingStrategy::prepare(Invocation, Files);
    Invocation.getPreprocessorOpts().Includes.clear();
  }

protected:
  bool start() override {
    return !task().isFirstTry() && isHeader(task().Compile.File) &&
           !task().Invocation.getPreprocessorOpts().Includes.empty() &&
           task().EarlierErrors->has(diag::err_redefinition);
  }
};

} // namespace

std::unique_ptr<Strategy> makeWithoutPrefixStrategy() {
  return std::make_unique<WithoutPrefixStrategy>();
}

} // namespace padlint
