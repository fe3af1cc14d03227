// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/SkippingStrategy.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

namespace padlint {

namespace {
class DefinitionWatcher final : public PPCallbacks {
public:
  explicit DefinitionWatcher(MacroHazards &Hazards) : Hazards(Hazards) {}
  void MacroDefined(const Token &Name, const MacroDirective *) override {
    Hazards.noteDefined(Name.getIdentifierInfo());
  }

private:
  MacroHazards &Hazards;
};
} // namespace

class SkippingStrategy::Consumer final : public SemaConsumer {
public:
  explicit Consumer(SkippingStrategy &Owner) : Owner(Owner) {}

  void InitializeSema(Sema &Own) override { Actions = &Own; }
  bool HandleTopLevelDecl(DeclGroupRef) override {
    // Only a template of the user's could gain a record from these.
    if (Actions && Owner.skips() && !Owner.KeepsTemplates)
      Actions->PendingInstantiations.clear();
    const bool HasFailed = Owner.task().Compile.StopsAtError && Actions &&
                           Actions->getDiagnostics().hasErrorOccurred();
    return !HasFailed && !Owner.lacksBodies() && !Owner.givesUp();
  }
  void HandleTagDeclDefinition(TagDecl *Tag) override {
    Owner.skipper().noteDefinition(*Tag);
  }
  bool shouldSkipFunctionBody(Decl *Function) override {
    return !Function || Owner.skipper().shouldSkip(*Function);
  }

private:
  SkippingStrategy &Owner;
  Sema *Actions = nullptr;
};

bool SkippingStrategy::takes(const ParseTask &Next) {
  Task = &Next;
  ExpandsAll = false;
  KeepsTemplates = Skipper && Skipper->sawTemplate();
  return start();
}

void SkippingStrategy::prepare(CompilerInvocation &Invocation, FileSystem &) {
  Invocation.getFrontendOpts().SkipFunctionBodies = skips();
}

std::unique_ptr<ASTConsumer>
SkippingStrategy::watch(CompilerInstance &Compiler) {
  Skipper.emplace(Compiler.getPreprocessor(), Task->Options.SystemHeaders,
                  KeepsTemplates, ExpandsAll);
  Compiler.getPreprocessor().addPPCallbacks(
      std::make_unique<DefinitionWatcher>(Skipper->hazards()));
  return std::make_unique<Consumer>(*this);
}

Review SkippingStrategy::review(const FinishedRun &Run) {
  if (lacksBodies()) {
    KeepsTemplates = true;
    return Review::Retry;
  }
  const Review Verdict = judge(Run);
  if (Verdict == Review::Retry)
    return Verdict;
  MacroHazards &Hazards = Skipper->hazards();
  const bool MayDiffer =
      Hazards.mayPasteMacro() || (Hazards.hasSkippedCounter() &&
                                  Run.Watched.dependsOnCounter(Run.Context));
  if (!MayDiffer)
    return Verdict;
  ExpandsAll = true;
  return Review::Retry;
}

bool SkippingStrategy::isOneOfMany(Language Kind) const {
  const ParseOptions &Options = Task->Options;
  return Task->isFirstTry() && Options.ServesManyFiles &&
         Options.allowsShortcuts() && !Options.SystemHeaders &&
         Task->Invocation.getFrontendOpts().Inputs[0].getKind().getLanguage() ==
             Kind;
}

} // namespace padlint
