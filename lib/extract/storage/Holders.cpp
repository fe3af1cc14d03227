// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/storage/Holders.h"
#include "ast/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

std::string nameHolder(const ValueDecl &Holder) {
  if (!Holder.getIdentifier() || isa<ParmVarDecl>(Holder))
    return {};
  const auto *Member = dyn_cast<FieldDecl>(&Holder);
  return Member && Member->getParent() ? qualifiedName(*Member->getParent()) +
                                             "::" + Member->getName().str()
                                       : Holder.getName().str();
}

/// What \p Place is part of, or a reference to. Null if there is no such thing.
static const Expr *stepOut(const Expr &Place) {
  if (const auto *Access = dyn_cast<MemberExpr>(&Place))
    return Access->getBase();
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(&Place))
    return Call->getImplicitObjectArgument();
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(&Place))
    return Call->getArg(0);
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&Place))
    return Element->getBase();
  if (const auto *Operation = dyn_cast<UnaryOperator>(&Place))
    return Operation->getSubExpr();
  const auto *Name = dyn_cast<DeclRefExpr>(&Place);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Variable ? Variable->getInit() : nullptr;
}

std::string nameHolder(const Expr &Place) {
  // A reference may be initialized with itself.
  constexpr unsigned MostSteps = 16;
  const Expr *Next = &Place;
  for (unsigned Step = 0; Next && Step < MostSteps;
       ++Step, Next = stepOut(*Next)) {
    Next = Next->IgnoreImplicit()->IgnoreParenCasts();
    if (const auto *Access = dyn_cast<MemberExpr>(Next)) {
      // A pair's `second` says less than the map that it is in.
      const ValueDecl *Member = Access->getMemberDecl();
      if (!Member->getASTContext().getSourceManager().isInSystemHeader(
              Member->getLocation()))
        return nameHolder(*Member);
    } else if (const auto *Name = dyn_cast<DeclRefExpr>(Next);
               Name && !Name->getDecl()->getType()->isReferenceType()) {
      return nameHolder(*Name->getDecl());
    }
  }
  return {};
}

} // namespace padlint
