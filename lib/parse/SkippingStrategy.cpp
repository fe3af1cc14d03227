// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/SkippingStrategy.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace clang;

namespace padlint {

class SkippingStrategy::Consumer final : public ASTConsumer {
public:
  explicit Consumer(SkippingStrategy &Owner) : Owner(Owner) {}

  bool HandleTopLevelDecl(DeclGroupRef) override { return !Owner.givesUp(); }
  void HandleTagDeclDefinition(TagDecl *Tag) override {
    Owner.skipper().noteDefinition(*Tag);
  }
  bool shouldSkipFunctionBody(Decl *Function) override {
    return !Function || Owner.skipper().shouldSkip(*Function);
  }

private:
  SkippingStrategy &Owner;
};

bool SkippingStrategy::takes(const ParseTask &Next) {
  Task = &Next;
  return start();
}

void SkippingStrategy::prepare(CompilerInvocation &Invocation, FileSystem &) {
  Invocation.getFrontendOpts().SkipFunctionBodies =
      Task->Options.allowsShortcuts();
}

std::unique_ptr<ASTConsumer>
SkippingStrategy::watch(CompilerInstance &Compiler) {
  Skipper.emplace(Compiler.getPreprocessor(), Task->Options.SystemHeaders);
  return std::make_unique<Consumer>(*this);
}

bool SkippingStrategy::isOneOfMany(Language Kind) const {
  const ParseOptions &Options = Task->Options;
  return Task->isFirstTry() && Options.ServesManyFiles &&
         Options.allowsShortcuts() && !Options.SystemHeaders &&
         Task->Invocation.getFrontendOpts().Inputs[0].getKind().getLanguage() ==
             Kind;
}

} // namespace padlint
