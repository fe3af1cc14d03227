// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/values/Consumers.h"
#include "extract/Pointers.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace padlint {

/// Every narrower type is promoted to `int`, so arithmetic in that stays alike.
static Consumer asOperand(const Expr &Value, const ASTContext &Context) {
  return Context.hasSameUnqualifiedType(Value.getType(), Context.IntTy)
             ? Consumer::Number
             : Consumer::Typed;
}

static const Expr &otherOperand(const Expr &Value,
                                const BinaryOperator &Operation) {
  return *(Operation.getLHS() == &Value ? Operation.getRHS()
                                        : Operation.getLHS());
}

/// Whether \p Other is an enumerator of the type of \p Value.
static bool isOwnEnumerator(const Expr &Other, const Expr &Value) {
  const auto *Name = dyn_cast<DeclRefExpr>(Other.IgnoreParenImpCasts());
  return Name && Name->getDecl()->getDeclContext() ==
                     Value.IgnoreParenCasts()->getType()->getAsTagDecl();
}

/// Whether a narrower type would decide the comparison that takes \p Value, as
/// it does `< 0` and `== 300`. GCC warns of that, even through a cast.
static bool isRangeCheck(const Expr &Value, Ancestors Around,
                         const ASTContext &Context) {
  if (const auto *Outer = Around.back().get<Expr>();
      isa_and_nonnull<ParenExpr, CastExpr>(Outer))
    return isRangeCheck(*Outer, Around.drop_back(), Context);
  // It also holds the digits of a narrow type against the room in a buffer.
  if (const auto *Call = Around.back().get<CallExpr>())
    return llvm::is_contained<unsigned>(
        {Builtin::BIsprintf, Builtin::BIsnprintf}, Call->getBuiltinCallee());
  const auto *Comparison = Around.back().get<BinaryOperator>();
  if (!Comparison || !Comparison->isComparisonOp())
    return false;
  const Expr &Other = otherOperand(Value, *Comparison);
  const std::optional<int64_t> Constant = evaluate(Other, Context);
  if (Constant && Other.getExprLoc().isMacroID() &&
      !isOwnEnumerator(Other, Value))
    return true;
  if (!Constant || (0 < *Constant && *Constant < INT8_MAX))
    return false;
  return Comparison->isRelationalOp() ||
         (*Constant && !isOwnEnumerator(Other, Value));
}

static Consumer inOperation(const Expr &Value, const BinaryOperator &Operation,
                            const ASTContext &Context) {
  const Expr &Other = otherOperand(Value, Operation);
  const std::optional<int64_t> Constant = evaluate(Other, Context);
  if (Operation.isLogicalOp() || (Operation.isEqualityOp() && Constant == 0))
    return Consumer::Test;
  if (Operation.getOpcode() == BO_Assign ||
      (Operation.isEqualityOp() && Constant.value_or(1) == 1))
    return Consumer::Copy;
  // A sum counts the truth values that hold, and a `bool` adds up as an `int`.
  if ((Operation.getOpcode() == BO_Add ||
       Operation.getOpcode() == BO_AddAssign) &&
      Other.getType()->isIntegerType() &&
      asOperand(Value, Context) == Consumer::Number)
    return Consumer::Copy;
  const bool IsOfOneType =
      Context.hasSameUnqualifiedType(Other.IgnoreParenImpCasts()->getType(),
                                     Value.IgnoreParenImpCasts()->getType());
  const bool ComparesAlike =
      Operation.isComparisonOp() &&
      (Constant || (IsOfOneType &&
                    Other.IgnoreParenImpCasts()->getType()->isEnumeralType()));
  return ComparesAlike || Other.getType()->isPointerType()
             ? Consumer::Number
             : asOperand(Value, Context);
}

/// Whether the callee might be another, or another instance, for another type.
static bool isChosenByType(const FunctionDecl &Callee) {
  return Callee.isOverloadedOperator() || Callee.getPrimaryTemplate() ||
         !Callee.getDeclContext()
              ->getRedeclContext()
              ->lookup(Callee.getDeclName())
              .isSingleResult();
}

static Consumer inCall(const Expr &Value, const CallExpr &Call,
                       const ASTContext &Context) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee)
    return Consumer::Typed;
  if (Callee->getOverloadedOperator() == OO_Subscript &&
      Callee->getDeclContext()
          ->getEnclosingNamespaceContext()
          ->isStdNamespace())
    return isByte(Call.getType()) ? Consumer::Number : Consumer::Index;
  if (Context.getLangOpts().CPlusPlus && isChosenByType(*Callee))
    return Consumer::Typed;
  // A format must agree with what the value is promoted to.
  const auto Index = llvm::find(Call.arguments(), &Value) - Call.arg_begin();
  const QualType Written = Value.IgnoreParenImpCasts()->getType();
  const bool IsPromotedAlike =
      Written->isEnumeralType()
          ? Context.getTypeSize(Written) <= Context.getTypeSize(Context.IntTy)
          : asOperand(Value, Context) == Consumer::Number;
  return Callee->hasPrototype() &&
                 (std::cmp_less(Index, Callee->getNumParams()) ||
                  IsPromotedAlike)
             ? Consumer::Copy
             : Consumer::Typed;
}

/// Whether a declaration among \p Around takes its type from its value.
static bool isDeduced(Ancestors Around) {
  const auto *Function = Around.front().get<FunctionDecl>();
  if (const auto *Variable = Around.back().get<VarDecl>())
    return Variable->getType()->getContainedDeducedType();
  return Around.back().get<ReturnStmt>() &&
         (Function ? isLambdaCallOperator(Function) ||
                         Function->getReturnType()->getContainedDeducedType()
                   : Around.front().get<BlockDecl>() != nullptr);
}

Consumer consumerOf(const Expr &Value, Ancestors Around,
                    const ASTContext &Context) {
  if (isRangeCheck(Value, Around, Context))
    return Consumer::Typed;
  const auto *Outer = Around.back().get<Stmt>();
  if (!Outer || isa<ReturnStmt>(Outer))
    return isDeduced(Around) ? Consumer::Typed : Consumer::Copy;
  if (isa<IfStmt, WhileStmt, DoStmt, ForStmt>(Outer))
    return Consumer::Test;
  if (isa<SwitchStmt, CaseStmt, ExplicitCastExpr>(Outer))
    return Consumer::Number;
  if (isa<InitListExpr, CXXParenListInitExpr>(Outer))
    return Consumer::Copy;
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Outer);
      Choice && Choice->getCond() == &Value)
    return Consumer::Test;
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Outer);
      Cast && Cast->getType()->isBooleanType() && !Cast->isPartOfExplicitCast())
    return Consumer::Test;
  // An unsigned arm makes the other one unsigned too.
  if (isa<ConditionalOperator>(Outer) && !Value.getType()->isEnumeralType() &&
      asOperand(Value, Context) == Consumer::Typed)
    return Consumer::Typed;
  if (isa<ParenExpr, FullExpr, ImplicitCastExpr, ConditionalOperator>(Outer))
    return consumerOf(*cast<Expr>(Outer), Around.drop_back(), Context);
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Outer))
    return isByte(Element->getType()) ? Consumer::Number : Consumer::Index;
  if (const auto *Operation = dyn_cast<UnaryOperator>(Outer))
    return Operation->getOpcode() == UO_LNot ? Consumer::Test
                                             : asOperand(Value, Context);
  if (const auto *Operation = dyn_cast<BinaryOperator>(Outer);
      Operation && !Operation->isCommaOp())
    return inOperation(Value, *Operation, Context);
  if (const auto *Call = dyn_cast<CallExpr>(Outer))
    return inCall(Value, *Call, Context);
  return Consumer::Typed;
}

} // namespace padlint
