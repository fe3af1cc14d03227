// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/values/Consumers.h"
#include "extract/values/ValueRecorder.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace padlint {

/// What takes the value \p Inner, past parentheses. It leaves \p Inner at the
/// operand of that.
static const Stmt *consumerOf(const Expr *&Inner, const Parents &Tree) {
  const Stmt *Outer = Tree.of(*Inner);
  while (isa_and_nonnull<ParenExpr, FullExpr>(Outer)) {
    Inner = cast<Expr>(Outer);
    Outer = Tree.of(*Inner);
  }
  return Outer;
}

static bool isSmallConstant(const Expr &E, const ASTContext &Context) {
  Expr::EvalResult Result;
  return !E.isValueDependent() && E.EvaluateAsInt(Result, Context) &&
         !Result.Val.getInt().isNegative() &&
         Result.Val.getInt().getActiveBits() <
             Context.getIntWidth(Context.IntTy);
}

static bool comparesAlike(const BinaryOperator &Comparison, const Expr &Other,
                          bool IsSigned, const ASTContext &Context) {
  const QualType Written = Other.IgnoreParenImpCasts()->getType();
  return (Comparison.isEqualityOp() && !IsSigned) || Written->isBooleanType() ||
         Written->isSignedIntegerOrEnumerationType() == IsSigned ||
         isSmallConstant(Other, Context);
}

/// Whether \p Other keeps an operation in its type. A field may be narrowed
/// too.
static bool holdsType(const Expr &Other, const ASTContext &Context) {
  const Expr *Written = Other.IgnoreParenImpCasts();
  return Context.hasSameUnqualifiedType(Written->getType(), Other.getType()) &&
         !isa_and_nonnull<FieldDecl>(namedHolder(*Written)) &&
         isa<DeclRefExpr, CallExpr, ExplicitCastExpr, IntegerLiteral,
             UnaryExprOrTypeTraitExpr, ArraySubscriptExpr>(Written);
}

static bool reliesOnWidth(const Expr *Value, const Parents &Tree,
                          const ASTContext &Context);

static bool reliesOnWidth(const BinaryOperator &Operation, const Expr &Value,
                          const Parents &Tree, const ASTContext &Context) {
  const bool IsLeft = Operation.getLHS() == &Value;
  const Expr &Other = *(IsLeft ? Operation.getRHS() : Operation.getLHS());
  const BinaryOperatorKind Kind = Operation.getOpcode();
  if (Operation.isLogicalOp() || Kind == BO_Assign ||
      Other.getType()->isPointerType() ||
      (!IsLeft && (Operation.isShiftOp() || Operation.isShiftAssignOp())))
    return false;
  // Modular arithmetic gives the same bits, whatever the type.
  if (Operation.isCompoundAssignmentOp())
    return Kind == BO_DivAssign || Kind == BO_RemAssign;
  if (Operation.isComparisonOp())
    return !comparesAlike(Operation, Other,
                          Value.getType()->isSignedIntegerOrEnumerationType(),
                          Context);
  if (Operation.isShiftOp())
    return true;
  if (Kind == BO_Comma)
    return !IsLeft && reliesOnWidth(&Operation, Tree, Context);
  if (holdsType(Other, Context))
    return false;
  const bool KeepsValue =
      (Operation.isBitwiseOp() || Kind == BO_Div || Kind == BO_Rem) &&
      isSmallConstant(Other, Context);
  return !KeepsValue || reliesOnWidth(&Operation, Tree, Context);
}

/// Whether it would matter if \p Value were promoted to `int`.
static bool reliesOnWidth(const Expr *Value, const Parents &Tree,
                          const ASTContext &Context) {
  const Stmt *Outer = consumerOf(Value, Tree);
  if (const auto *Operation = dyn_cast_or_null<BinaryOperator>(Outer))
    return reliesOnWidth(*Operation, *Value, Tree, Context);
  if (const auto *Operation = dyn_cast_or_null<UnaryOperator>(Outer))
    return Operation->getOpcode() != UO_LNot;
  if (const auto *Choice = dyn_cast_or_null<ConditionalOperator>(Outer))
    return Choice->getCond() != Value &&
           (!isSmallConstant(*(Choice->getTrueExpr() == Value
                                   ? Choice->getFalseExpr()
                                   : Choice->getTrueExpr()),
                             Context) ||
            reliesOnWidth(Choice, Tree, Context));
  // An enumeration is promoted to its underlying type first.
  if (const auto *Cast = dyn_cast_or_null<ImplicitCastExpr>(Outer);
      Cast && Value->getType()->isEnumeralType() &&
      Cast->getType()->isUnsignedIntegerType() &&
      !Cast->getType()->isBooleanType() &&
      Context.getIntWidth(Cast->getType()) ==
          Context.getIntWidth(Value->getType()))
    return reliesOnWidth(Cast, Tree, Context);
  // printf takes an `int` for an `unsigned`, but not for a `long`.
  if (const auto *Call = dyn_cast_or_null<CallExpr>(Outer)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    const auto Index = llvm::find(Call->arguments(), Value) - Call->arg_begin();
    return (!Callee || std::cmp_greater_equal(Index, Callee->getNumParams())) &&
           Context.getIntWidth(Value->getType()) >
               Context.getIntWidth(Context.IntTy);
  }
  return isa_and_nonnull<Expr>(Outer) &&
         !isa<CastExpr, ArraySubscriptExpr, InitListExpr, CXXConstructExpr,
              DesignatedInitExpr, CXXNewExpr>(Outer);
}

/// Whether the callee might be another, or another instance, for another type.
static bool isChosenByType(const FunctionDecl *Callee) {
  return !Callee || Callee->isOverloadedOperator() ||
         Callee->getPrimaryTemplate() || isa<CXXConstructorDecl>(Callee) ||
         !Callee->getDeclContext()
              ->getRedeclContext()
              ->lookup(Callee->getDeclName())
              .isSingleResult();
}

static bool reliesOnType(const Expr *Value, const Parents &Tree,
                         const ASTContext &Context) {
  const Stmt *Outer = consumerOf(Value, Tree);
  if (isa_and_nonnull<ImplicitCastExpr, ConditionalOperator>(Outer))
    return reliesOnType(cast<Expr>(Outer), Tree, Context);
  if (const auto *Group = dyn_cast_or_null<DeclStmt>(Outer))
    return llvm::any_of(Group->decls(), [](const Decl *D) {
      return isa<VarDecl>(D) &&
             cast<VarDecl>(D)->getType()->getContainedAutoType();
    });
  if (!Context.getLangOpts().CPlusPlus)
    return false;
  if (const auto *Call = dyn_cast_or_null<CallExpr>(Outer))
    return isChosenByType(Call->getDirectCallee());
  return isa_and_nonnull<CXXConstructExpr, CXXThrowExpr, InitListExpr,
                         LambdaExpr, MaterializeTemporaryExpr>(Outer);
}

/// Whether a `return` in \p Owner, or in a lambda around \p Return, decides the
/// result's type.
static bool deducesResult(const Stmt *Return, const Decl &Owner,
                          const Parents &Tree) {
  for (; Return; Return = Tree.of(*Return))
    if (isa<LambdaExpr, BlockExpr>(Return))
      return true;
  const auto *Function = dyn_cast<FunctionDecl>(&Owner);
  return Function ? isLambdaCallOperator(Function) ||
                        Function->getReturnType()->getContainedDeducedType()
                  : isa<BlockDecl>(Owner);
}

static bool isDeducedFrom(const Expr *Value, const Decl &Owner,
                          const Parents &Tree) {
  const Stmt *Outer = consumerOf(Value, Tree);
  if (const auto *Choice = dyn_cast_or_null<ConditionalOperator>(Outer))
    return Choice->getCond() != Value && isDeducedFrom(Choice, Owner, Tree);
  if (const auto *Operation = dyn_cast_or_null<BinaryOperator>(Outer))
    return Operation->isCommaOp() && isDeducedFrom(Operation, Owner, Tree);
  if (isa_and_nonnull<ReturnStmt>(Outer))
    return deducesResult(Outer, Owner, Tree);
  if (isa_and_nonnull<CompoundStmt>(Outer))
    return isa_and_nonnull<StmtExpr>(Tree.of(*Outer));
  // Clang takes a builtin of GCC that it lacks for an undeclared function.
  if (const auto *Call = dyn_cast_or_null<CallExpr>(Outer))
    return Call->getDirectCallee() && Call->getDirectCallee()->isImplicit() &&
           Call->getDirectCallee()->getType()->isFunctionNoProtoType();
  // The array behind a std::initializer_list.
  if (isa_and_nonnull<InitListExpr>(Outer))
    return cast<Expr>(Outer)->getType()->isArrayType() &&
           isa_and_nonnull<MaterializeTemporaryExpr>(Tree.of(*Outer));
  return isa_and_nonnull<GenericSelectionExpr>(Outer);
}

static bool isIndex(const Expr *Value, const Parents &Tree) {
  const Stmt *Outer = consumerOf(Value, Tree);
  if (isa_and_nonnull<ImplicitCastExpr>(Outer))
    return isIndex(cast<Expr>(Outer), Tree);
  const auto *Call = dyn_cast_or_null<CXXOperatorCallExpr>(Outer);
  if (Call ? Call->getOperator() != OO_Subscript
           : !isa_and_nonnull<ArraySubscriptExpr>(Outer))
    return false;
  const QualType Element = cast<Expr>(Outer)->getType();
  return !Element->isCharType() && !Element->isStdByteType();
}

SmallVector<ValueUse::Kind, 2> judgeConsumers(const Expr &Value,
                                              const Decl &Owner,
                                              const Parents &Tree,
                                              const ASTContext &Context) {
  SmallVector<ValueUse::Kind, 2> Found;
  const QualType Type = Value.getType();
  if (!Type->isIntegralOrEnumerationType() || Type->isBooleanType())
    return Found;
  const unsigned IntWidth = Context.getIntWidth(Context.IntTy);
  const bool PromotesToInt =
      Context.getIntWidth(Type) + !Type->isSignedIntegerOrEnumerationType() <=
          IntWidth ||
      Type->isScopedEnumeralType();
  if (!PromotesToInt && reliesOnWidth(&Value, Tree, Context))
    Found.push_back(ValueUse::Promoted);
  if (reliesOnType(&Value, Tree, Context))
    Found.push_back(ValueUse::Typed);
  if (isDeducedFrom(&Value, Owner, Tree))
    Found.push_back(ValueUse::Deduced);
  if (isIndex(&Value, Tree))
    Found.push_back(ValueUse::Index);
  return Found;
}

} // namespace padlint
