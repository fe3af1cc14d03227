// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/values/Results.h"
#include "compat/Compat.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace padlint {

namespace {

class ResultFinder {
public:
  explicit ResultFinder(ValueRecorder &Recorder) : Recorder(Recorder) {}

  Values of(const Expr &Written);

private:
  std::optional<int64_t> constantOf(const Expr &E) const;
  static std::optional<Values> ofPlace(const ValuePlace *Place) {
    return Place ? std::optional(Values{{}, {Place->Key}}) : std::nullopt;
  }
  std::optional<Values> ofCast(const CastExpr &Cast);
  std::optional<Values> ofOperation(const BinaryOperator &Operation);
  std::optional<Values> ofParts(const Expr &E);

  ValueRecorder &Recorder;
  /// Bounds the work on one expression, and the recursion.
  unsigned Budget = 200;
};

} // namespace

Values mixed(Values Given) {
  Given.Known = Given.Known.Min < 0 ? ValueRange::ofType(64, /*IsSigned=*/true)
                                    : ValueRange::ofType(Given.Known.bits(),
                                                         /*IsSigned=*/false);
  Given.Mixes.merge(Given.Copies);
  Given.Copies.clear();
  return Given;
}

std::optional<int64_t> ResultFinder::constantOf(const Expr &E) const {
  Expr::EvalResult Result;
  if (!E.isPRValue() || !E.EvaluateAsInt(Result, Recorder.context()))
    return std::nullopt;
  const llvm::APSInt &Number = Result.Val.getInt();
  return Number.isRepresentableByInt64() ? std::optional(Number.getExtValue())
                                         : std::nullopt;
}

std::optional<Values> ResultFinder::ofCast(const CastExpr &Cast) {
  const Expr &Operand = *Cast.getSubExpr();
  if (!Operand.getType()->isIntegralOrEnumerationType())
    return std::nullopt;
  Values Result = of(Operand);
  const ValueRange Target = Recorder.limitsOf(Cast.getType());
  const bool TakesNegatives =
      Cast.getType()->isSignedIntegerOrEnumerationType();
  if (Target.contains(Recorder.limitsOf(Operand.getType())) &&
      (TakesNegatives ||
       !Operand.getType()->isSignedIntegerOrEnumerationType()))
    return Result;
  // Wrapping keeps a value that is small and not negative, as mixing assumes.
  if (!Target.contains(Result.Known) ||
      (!TakesNegatives && Result.Known.Min < 0) || Target.bits() < 32)
    return std::nullopt;
  Result.Mixes.merge(Result.Copies);
  Result.Copies.clear();
  return Result;
}

std::optional<Values>
ResultFinder::ofOperation(const BinaryOperator &Operation) {
  const Expr &Left = *Operation.getLHS();
  const Expr &Right = *Operation.getRHS();
  switch (Operation.getOpcode()) {
  case BO_Assign:
    return Left.refersToBitField() ? std::nullopt : std::optional(of(Right));
  case BO_Comma:
    return of(Right);
  case BO_And:
    for (const Expr *Mask : {&Right, &Left})
      if (const std::optional<int64_t> Bits = constantOf(*Mask);
          Bits && *Bits >= 0 && *Bits <= UINT16_MAX)
        return Values{{0, *Bits}};
    return mixed(of(constantOf(Left) ? Right : Left));
  case BO_Or:
  case BO_Xor: {
    Values Both = of(Left);
    Both.add(of(Right));
    return mixed(std::move(Both));
  }
  case BO_Shr:
    return mixed(of(Left));
  case BO_Rem:
    if (const std::optional<int64_t> Divisor = constantOf(Right);
        Divisor && *Divisor > 0)
      return Values{{Left.getType()->isSignedIntegerType() ? 1 - *Divisor : 0,
                     *Divisor - 1}};
    return std::nullopt;
  default:
    return std::nullopt;
  }
}

std::optional<Values> ResultFinder::ofParts(const Expr &E) {
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&E)) {
    Values Both = of(*Choice->getTrueExpr());
    Both.add(of(*Choice->getFalseExpr()));
    return Both;
  }
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return ofCast(*Cast);
  if (const auto *Enum =
          dyn_cast_or_null<EnumDecl>(E.getType()->getAsTagDecl());
      Enum && !Enum->enumerators().empty()) {
    const unsigned Negative = Enum->getNumNegativeBits();
    return Values{ValueRange::ofType(
        std::max(Enum->getNumPositiveBits() + (Negative != 0), Negative),
        Negative)};
  }
  if (const auto *Operation = dyn_cast<BinaryOperator>(&E))
    return ofOperation(*Operation);
  if (const auto *Call = dyn_cast<CallExpr>(&E))
    return ofPlace(Call->getDirectCallee()
                       ? Recorder.placeOfResult(*Call->getDirectCallee())
                       : nullptr);
  if (const auto *List = dyn_cast<InitListExpr>(&E);
      List && List->getNumInits() == 1)
    return of(*List->getInit(0));
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&E))
    return of(*Default->getExpr());
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&E))
    return of(*Default->getExpr());
  const ValueDecl *Holder = namedStorage(E);
  if (const auto *Member = dyn_cast_or_null<FieldDecl>(Holder);
      Member && Member->isBitField())
    return Values{ValueRange::ofType(compat::bitWidth(*Member),
                                     E.getType()->isSignedIntegerType())};
  return ofPlace(Holder ? Recorder.placeOf(*Holder) : nullptr);
}

Values ResultFinder::of(const Expr &Written) {
  const Expr &E = *Written.IgnoreParens();
  const ValueRange Limits = Recorder.limitsOf(E.getType());
  if (!Budget || E.isValueDependent() ||
      !E.getType()->isIntegralOrEnumerationType())
    return {Limits};
  --Budget;
  if (const auto *Whole = dyn_cast<FullExpr>(&E))
    return of(*Whole->getSubExpr());
  if (const std::optional<int64_t> Number = constantOf(E))
    return {{std::min<int64_t>(*Number, 0), std::max<int64_t>(*Number, 0)}};
  if (E.isKnownToHaveBooleanValue())
    return {{0, 1}};
  const std::optional<Values> Found = ofParts(E);
  return Found && Limits.contains(Found->Known) ? *Found : Values{Limits};
}

/// Whether another build may define a macro, a typedef or a global otherwise,
/// and so make
/// \p E a number. C's own `true` and `false` are macros too.
static bool isConfigurable(const Expr &E, const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  const SourceLocation Loc = E.getExprLoc();
  if (const auto *Global = dyn_cast_or_null<VarDecl>(namedStorage(E));
      Global && Global->hasGlobalStorage())
    return true;
  if (Loc.isFileID())
    return E.getType()->getAs<TypedefType>() && E.getType()->isBooleanType();
  return !Sources.isInSystemMacro(Loc) ||
         !Sources.getImmediateMacroCallerLoc(Loc).isFileID() ||
         !llvm::is_contained(
             {"true", "false"},
             Lexer::getImmediateMacroName(Loc, Sources, Context.getLangOpts()));
}

Truth truthOf(const Expr &Value, const ValueDecl &Target,
              const ValueRecorder &Recorder) {
  const Expr &E = *Value.IgnoreParenImpCasts();
  const auto *Choice = dyn_cast<ConditionalOperator>(&E);
  const auto *List = dyn_cast<InitListExpr>(&E);
  const auto *Default = dyn_cast<CXXDefaultInitExpr>(&E);
  if (Default || (List && List->getNumInits() == 1))
    return truthOf(Default ? *Default->getExpr() : *List->getInit(0), Target,
                   Recorder);
  // GCC would warn of an assignment that is used as a `bool`.
  const auto *Operation = dyn_cast<BinaryOperator>(&E);
  if (isConfigurable(E, Recorder.context()) ||
      (Operation && Operation->isAssignmentOp()))
    return Truth::Number;
  if (Choice)
    return truthOf(*Choice->getTrueExpr(), Target, Recorder) == Truth::Number ||
                   truthOf(*Choice->getFalseExpr(), Target, Recorder) ==
                       Truth::Number
               ? Truth::Number
               : Truth::Condition;
  if (const auto *Literal = dyn_cast<IntegerLiteral>(&E))
    return Literal->getValue().ule(1) ? Truth::Literal : Truth::Number;
  if (List || isa<CXXScalarValueInitExpr>(E) || namedStorage(E) == &Target)
    return Truth::Literal;
  return E.isKnownToHaveBooleanValue() ? Truth::Condition : Truth::Number;
}

Values resultsOf(const Expr &E, ValueRecorder &Recorder) {
  return ResultFinder(Recorder).of(E);
}

} // namespace padlint
