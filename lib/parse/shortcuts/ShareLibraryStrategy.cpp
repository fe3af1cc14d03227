// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// In C++, starts after standard headers that earlier files have had
/// precompiled.

#include "parse/SkippingStrategy.h"
#include "parse/shortcuts/StandardLibrary.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace clang;

namespace padlint {

namespace {
class ShareLibraryStrategy final : public SkippingStrategy {
public:
  StringRef name() const override { return "share-library"; }

  void prepare(CompilerInvocation &Invocation, FileSystem &Files) override {
    Build = HasFailed ? nullptr : Library->attach(Invocation, Files);
    Included = Build ? Build->headers() : HeaderList();
    Guard = {};
    SkippingStrategy::prepare(Invocation, Files);
  }

  std::unique_ptr<ASTConsumer> watch(CompilerInstance &Compiler) override {
    watchStandardHeaders(Compiler.getPreprocessor(), Included);
    if (Build)
      Build->guard(Compiler, Guard);
    return SkippingStrategy::watch(Compiler);
  }

  Review review(ParseErrors &Errors, const ASTContext &Context) override {
    // Errors may be the doing of the precompiled headers.
    if (Build && (Guard.IsSpoilt || !Errors.all().empty())) {
      Library->noteWaste();
      HasFailed = true;
      return Review::Retry;
    }
    Library->learn(Included, Build ? Build->headers().size() : 0);
    return SkippingStrategy::review(Errors, Context);
  }

protected:
  bool start() override {
    HasFailed = false;
    Library = isOneOfMany(Language::CXX) ? &Libraries.find(task().Invocation)
                                         : nullptr;
    return Library;
  }

  bool givesUp() const override { return Guard.IsSpoilt; }

private:
  StandardLibraries Libraries;
  // Of the file at hand.
  StandardLibrary *Library = nullptr;
  bool HasFailed = false;
  // Of the run under way.
  const PrecompiledHeaders *Build = nullptr;
  HeaderList Included;
  GuardReport Guard;
};
} // namespace

std::unique_ptr<Strategy> makeShareLibraryStrategy() {
  return std::make_unique<ShareLibraryStrategy>();
}

} // namespace padlint
