// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/LocalPointers.h"

#include "ast/Statements.h"
#include "ast/Walk.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace padlint {

static const VarDecl *variableNamedBy(const Expr &Operand) {
  const auto *Name = dyn_cast<DeclRefExpr>(Operand.IgnoreParens());
  return Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
}

LocalPointers::LocalPointers(const FunctionDecl &Function) {
  walkStatements(Function.getBody(), [&](const Stmt &S) {
    const auto *Store = dyn_cast<BinaryOperator>(&S);
    const auto *Address = dyn_cast<UnaryOperator>(&S);
    if (const auto *Group = dyn_cast<DeclStmt>(&S)) {
      for (const Decl *Each : Group->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(Each))
          assign(Variable, Variable->getInit());
    } else if (Store && Store->getOpcode() == BO_Assign) {
      assign(variableNamedBy(*Store->getLHS()), Store->getRHS());
    } else if (Address && Address->getOpcode() == UO_AddrOf) {
      Pointers[variableNamedBy(*Address->getSubExpr())].IsAddressTaken = true;
    }
    return !isa<LambdaExpr>(S);
  });
}

void LocalPointers::assign(const VarDecl *Variable, const Expr *Value) {
  if (Variable && Value && Variable->getType()->isPointerType() &&
      Variable->hasLocalStorage() &&
      !Value->isNullPointerConstant(Variable->getASTContext(),
                                    Expr::NPC_NeverValueDependent))
    Pointers[Variable].Values.push_back(Value);
}

const Expr *LocalPointers::firstValueOf(const VarDecl *Variable) const {
  const History Known = Pointers.lookup(Variable);
  return Known.Values.empty() ? nullptr : Known.Values.front();
}

const Expr *LocalPointers::onlyValueOf(const VarDecl *Variable) const {
  return Pointers.lookup(Variable).isSimple() ? firstValueOf(Variable)
                                              : nullptr;
}

SmallVector<const Expr *> LocalPointers::mixedValues() const {
  SmallVector<const Expr *> Mixed;
  for (const auto &[Variable, Known] : Pointers)
    if (!Known.isSimple())
      llvm::append_range(Mixed, Known.Values);
  return Mixed;
}

} // namespace padlint
