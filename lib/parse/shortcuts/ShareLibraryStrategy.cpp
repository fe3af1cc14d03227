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
    Included.clear();
    Guard = GuardReport();
    SkippingStrategy::prepare(Invocation, Files);
  }

  std::unique_ptr<ASTConsumer> watch(CompilerInstance &Compiler) override {
    watchStandardHeaders(Compiler.getPreprocessor(), Included);
    if (Build)
      Build->guard(Compiler, Guard);
    return SkippingStrategy::watch(Compiler);
  }

protected:
  Review judge(const FinishedRun &Run) override {
    const bool Probes = probesDeclarations(Run.Context);
    // Errors may be the doing of the precompiled headers.
    const bool IsWaste =
        Build &&
        (Guard.IsSpoilt || !Run.Errors.all().empty() ||
         (Probes && !Guard.ReachedAll) || usesLibraryEarly(Guard, Run.Context));
    if (IsWaste)
      Library->noteWaste();
    else
      Library->learn(Included, Build);
    if (Probes)
      Library->noteProbing();
    HasFailed |= IsWaste;
    if (IsWaste)
      return Review::Retry;
    return SkippingStrategy::judge(Run);
  }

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
