// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/Offsets.h"
#include "extract/Pointers.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

using namespace clang;

namespace padlint {

static void freezeOwner(const FieldDecl &Member, Code Why, SourceLocation Loc,
                        UseRecorder &Uses) {
  Uses.freeze(ownerOf(Member), because(Why, Member.getName()), Loc);
}

static void keepLast(const FieldDecl &Array, SourceLocation Loc,
                     UseRecorder &Uses) {
  for (const FieldDecl *Earlier : ownerOf(Array)->fields())
    Uses.keepOrder(*Earlier, Array,
                   because(Code::TrailingArray, Array.getName()), Loc);
}

static void freezeRanges(ArrayRef<const FieldDecl *> Bounds, SourceLocation Loc,
                         UseRecorder &Uses) {
  for (const FieldDecl *Bound : Bounds) {
    // The offset of a trailing array is the size of all that comes before it.
    if (mayRunOn(*Bound) && Bound->getType()->isArrayType())
      keepLast(*Bound, Loc, Uses);
    else
      freezeOwner(*Bound, Code::OffsetBoundsRange, Loc, Uses);
  }
}

static void visitCast(const CastExpr &Cast, UseRecorder &Uses) {
  if (Cast.getCastKind() != CK_BitCast || !Cast.getType()->isPointerType())
    return;
  const ASTContext &Context = Uses.context();
  const QualType To = Cast.getType()->getPointeeType();
  const FieldDecl *Member = addressedField(*Cast.getSubExpr());
  if (Member && !Member->getType()->isArrayType() &&
      !recordOf(Member->getType()) && !To->isRecordType() &&
      bytesOf(To, Context).value_or(0) >
          bytesOf(Member->getType(), Context).value_or(UINT64_MAX))
    freezeOwner(*Member, Code::ReadsPastField, Cast.getExprLoc(), Uses);

  // `malloc(offsetof(T, x))` leaves out the fields from x on.
  const auto *Call = dyn_cast<CallExpr>(Cast.getSubExpr()->IgnoreParenCasts());
  if (!Call || !recordOf(To))
    return;
  for (const Expr *Argument : Call->arguments()) {
    if (!Argument->getType()->isIntegerType())
      continue;
    for (const FieldDecl *Bound : partsOfSize(*Argument).Offsets) {
      if (ownerOf(*Bound) == recordOf(To) && mayRunOn(*Bound))
        keepLast(*Bound, Cast.getExprLoc(), Uses);
      else if (ownerOf(*Bound) == recordOf(To))
        freezeRanges(Bound, Cast.getExprLoc(), Uses);
    }
  }
}

/// Whoever gets the address of one field may go on to the next of its type.
static void visitAddress(const Expr &Address, UseRecorder &Uses) {
  const FieldDecl *First = addressedField(Address);
  if (!First || !ownerOf(*First) || First->getType()->isArrayType())
    return;
  const FieldDecl *Last = First;
  for (const FieldDecl *Next : llvm::drop_begin(ownerOf(*First)->fields(),
                                                First->getFieldIndex() + 1)) {
    if (Next->isBitField() || Next->getType().getCanonicalType() !=
                                  First->getType().getCanonicalType())
      break;
    Last = Next;
  }
  if (Last != First)
    Uses.keepTogether(*First, *Last,
                      because(Code::FieldAsArray, First->getName()),
                      Address.getExprLoc());
}

static void stepFromField(const Expr &Pointer, const Expr &Step,
                          UseRecorder &Uses) {
  const FieldDecl *Member = addressedField(Pointer);
  if (!Member || !partsOfSize(Step).Offsets.empty())
    return;
  const std::optional<int64_t> Distance = evaluate(Step, Uses.context());
  if (Member->getType()->isArrayType()) {
    const uint64_t Stride =
        bytesOf(Pointer.getType()->getPointeeType(), Uses.context())
            .value_or(1);
    const uint64_t Bytes =
        bytesOf(Member->getType(), Uses.context()).value_or(UINT64_MAX);
    if (!Distance || static_cast<uint64_t>(*Distance) * Stride <= Bytes)
      return;
    if (mayRunOn(*Member) && Distance > 0)
      keepLast(*Member, Pointer.getExprLoc(), Uses);
    else
      freezeOwner(*Member, Code::StepsFromField, Pointer.getExprLoc(), Uses);
    return;
  }
  // The bytes of one field may be read one by one.
  const QualType Unit = Pointer.getType()->getPointeeType();
  const bool IsWithin = (Unit->isCharType() || Unit->isStdByteType()) &&
                        static_cast<uint64_t>(Distance.value_or(0)) <
                            bytesOf(Member->getType(), Uses.context());
  if (Distance != 0 && !IsWithin)
    freezeOwner(*Member, Code::StepsFromField, Pointer.getExprLoc(), Uses);
}

static void visitArithmetic(const BinaryOperator &Operator, UseRecorder &Uses) {
  const Expr &Left = *Operator.getLHS();
  const Expr &Right = *Operator.getRHS();
  const SourceLocation Loc = Operator.getExprLoc();
  const bool Subtracts = Operator.getOpcode() == BO_Sub;
  const FieldDecl *LeftField = addressedField(Left);
  const FieldDecl *RightField = addressedField(Right);
  if (Subtracts && LeftField && RightField && LeftField != RightField)
    freezeRanges({LeftField, RightField}, Loc, Uses);
  if (Left.getType()->isPointerType()) {
    if (!Right.getType()->isPointerType())
      stepFromField(Left, Right, Uses);
    return;
  }

  const SizeParts Before = partsOfSize(Left);
  const SizeParts After = partsOfSize(Right);
  if (Subtracts && !Before.empty() && !After.empty()) {
    freezeRanges(Before.Offsets, Loc, Uses);
    freezeRanges(After.Offsets, Loc, Uses);
  }
  if (Subtracts)
    return;
  // `sizeof(T) + n` makes room for more of a trailing array, whatever its
  // bound.
  for (const QualType Type :
       llvm::concat<const QualType>(Before.Types, After.Types))
    if (const RecordDecl *Record = recordOf(Type);
        Record && !Record->field_empty())
      if (const FieldDecl *Last = llvm::to_vector(Record->fields()).back();
          mayRunOn(*Last))
        keepLast(*Last, Loc, Uses);
  for (const FieldDecl *Bound :
       llvm::concat<const FieldDecl *const>(Before.Offsets, After.Offsets))
    if (mayRunOn(*Bound))
      keepLast(*Bound, Loc, Uses);
}

static void visitComparison(const BinaryOperator &Operator, const Expr &Side,
                            const Expr &Other, UseRecorder &Uses) {
  const SourceLocation Loc = Operator.getExprLoc();
  if (const FieldDecl *Member = addressedField(Side);
      Member && Operator.isRelationalOp() && !Member->getType()->isArrayType())
    freezeOwner(*Member, Code::FieldIsBound, Loc, Uses);

  const Expr *Measure = Side.IgnoreParenCasts();
  const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(Measure);
  const SmallVector<const FieldDecl *> Offsets = offsetFields(*Measure);
  const std::optional<int64_t> Stated =
      Size || !Offsets.empty() ? evaluate(Other, Uses.context()) : std::nullopt;
  if (!Stated)
    return;
  if (Size && Size->getKind() == UETT_SizeOf && Operator.isEqualityOp() &&
      partsOfSize(Other).empty() && Stated == evaluate(*Size, Uses.context()))
    Uses.freezeAll(Size->getTypeOfArgument(), because(Code::StatedSize), Loc);
  for (const FieldDecl *Member : Offsets) {
    if (Stated == 0 && Member->getFieldIndex() == 0)
      Uses.pinThrough(*Member, because(Code::StatedOffset, Member->getName()),
                      Loc);
    else
      freezeOwner(*Member, Code::StatedOffset, Loc, Uses);
  }
}

static bool showsAsNumbers(QualType View, QualType Record,
                           const ASTContext &Context) {
  if (View->isArrayType())
    return Context.getBaseElementType(View)->isArithmeticType();
  return View->isIntegerType() &&
         bytesOf(View, Context) >= bytesOf(Record, Context);
}

static void visitUnionMember(const MemberExpr &Access, UseRecorder &Uses) {
  const auto *View = dyn_cast<FieldDecl>(Access.getMemberDecl());
  if (!View || !ownerOf(*View) || !ownerOf(*View)->isUnion())
    return;
  for (const FieldDecl *Member : ownerOf(*View)->fields())
    if (recordOf(Member->getType()) &&
        showsAsNumbers(View->getType(), Member->getType(), Uses.context()))
      Uses.freezeAll(Member->getType(),
                     because(Code::UnionWith, View->getName()),
                     Access.getExprLoc());
}

void addOffsetFacts(const Stmt &S, UseRecorder &Uses) {
  const auto *Value = dyn_cast<Expr>(&S);
  if (!Value || Value->getType().isNull() || Value->isTypeDependent() ||
      Value->containsErrors())
    return;
  if (const auto *Cast = dyn_cast<CastExpr>(Value)) {
    visitCast(*Cast, Uses);
  } else if (isa<UnaryOperator, CallExpr>(Value)) {
    visitAddress(*Value, Uses);
  } else if (const auto *Member = dyn_cast<MemberExpr>(Value)) {
    visitUnionMember(*Member, Uses);
  } else if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Value)) {
    if (Subscript->getBase()->getType()->isPointerType())
      stepFromField(*Subscript->getBase(), *Subscript->getIdx(), Uses);
  } else if (const auto *Offset = dyn_cast<OffsetOfExpr>(Value)) {
    for (const FieldDecl *Member : offsetFields(*Offset))
      if (mayRunOn(*Member) && Member->getType()->isArrayType())
        keepLast(*Member, Offset->getExprLoc(), Uses);
  } else if (const auto *Operator = dyn_cast<BinaryOperator>(Value)) {
    if (Operator->isAdditiveOp()) {
      visitArithmetic(*Operator, Uses);
    } else if (Operator->isComparisonOp()) {
      visitComparison(*Operator, *Operator->getLHS(), *Operator->getRHS(),
                      Uses);
      visitComparison(*Operator, *Operator->getRHS(), *Operator->getLHS(),
                      Uses);
    }
  }
}

} // namespace padlint
