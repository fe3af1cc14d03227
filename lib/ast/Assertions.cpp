// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/OrderFacts.h"
#include "ast/Statements.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

/// A function body is parsed for an assertion only if that can be seen without
/// expanding macros, and a quick run must find what a deep one does.
static bool isHiddenInBody(const StaticAssertDecl &Assertion) {
  const SourceManager &Sources = Assertion.getASTContext().getSourceManager();
  const auto [File, Offset] =
      Sources.getDecomposedExpansionLoc(Assertion.getLocation());
  const StringRef Written = Sources.getBufferData(File).drop_front(Offset);
  return Assertion.getParentFunctionOrMethod() &&
         !Written.starts_with("static_assert") &&
         !Written.starts_with("_Static_assert");
}

void addAssertionFacts(const StaticAssertDecl &Assertion, Places &Where,
                       FactSet &Into) {
  // An assertion in a template is about its arguments at large, and not about
  // the layout of whichever record it is given.
  const auto *Class = dyn_cast<CXXRecordDecl>(Assertion.getDeclContext());
  const auto *Function = dyn_cast<FunctionDecl>(Assertion.getDeclContext());
  if ((Class && Class->getTemplateInstantiationPattern()) ||
      (Function && Function->isTemplateInstantiation()) ||
      isHiddenInBody(Assertion))
    return;

  auto Add = [&](QualType Subject, Code Is) {
    if (const RecordDecl *Record =
            Subject.getNonReferenceType()->getAsRecordDecl())
      Into.insert({.Site = Where.siteOf(*Record),
                   .Is = OrderFact::Asserted,
                   .Why = because(Is),
                   .Where = Where.locate(Assertion.getLocation())});
  };
  walkStatements(Assertion.getAssertExpr(), [&](const Stmt &S) {
    if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&S);
        Size && Size->getKind() == UETT_SizeOf)
      Add(Size->getTypeOfArgument(), Code::AssertedSize);
    else if (const auto *Offset = dyn_cast<OffsetOfExpr>(&S))
      Add(Offset->getTypeSourceInfo()->getType(), Code::AssertedOffsets);
    return true;
  });
}

} // namespace padlint
