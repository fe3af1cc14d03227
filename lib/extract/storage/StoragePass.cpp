// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/storage/StoragePass.h"
#include "ast/Walk.h"
#include "extract/storage/Callers.h"
#include "extract/storage/Variables.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclObjC.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

namespace {

class StoragePass final : public Pass {
public:
  void collect(const ParsedUnit &Unit, Program &Into) override;
};

} // namespace

/// Whether \p D has code that this file may run.
static bool hasCode(const Decl &D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    return Function->doesThisDeclarationHaveABody() && Function->getBody() &&
           (Function->isUsed() || !Function->isInlined() ||
            Function->isExternallyVisible());
  if (const auto *Variable = dyn_cast<VarDecl>(&D))
    return Variable->isFileVarDecl() && Variable->hasInit() &&
           D.getASTContext().getLangOpts().CPlusPlus &&
           !Variable->hasConstantInitialization();
  return isa<ObjCMethodDecl, BlockDecl, CapturedDecl>(D) && D.getBody();
}

void StoragePass::collect(const ParsedUnit &Unit, Program &Into) {
  const SourceManager &Sources = Unit.Context.getSourceManager();
  Places Where(Sources, Unit.Options.Root);
  StoredTypes Types(Unit, Where, Into);
  std::vector<const Decl *> Bodies;
  walkDeclarations(Unit.Context, /*SystemHeaders=*/true, [&](const Decl &D) {
    if (D.isInvalidDecl() || D.isTemplated() ||
        isa<VarTemplatePartialSpecializationDecl>(D))
      return;
    if (hasCode(D))
      Bodies.push_back(&D);
    if (Sources.isInSystemHeader(D.getLocation()))
      return;
    if (const auto *Variable = dyn_cast<VarDecl>(&D))
      addVariable(*Variable, Types, Where, Into);
    else if (const auto *Function = dyn_cast<FunctionDecl>(&D))
      for (const ParmVarDecl *Parameter : Function->parameters())
        addVariable(*Parameter, Types, Where, Into);
  });
  addCallers(Bodies, Unit.Context, Types, Where, Into);
}

std::unique_ptr<Pass> makeStoragePass() {
  return std::make_unique<StoragePass>();
}

} // namespace padlint
