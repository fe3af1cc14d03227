// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "uses/Hazards.h"
#include "uses/Overlays.h"
#include "uses/Pointers.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprObjC.h"

using namespace clang;

namespace padlint {

static bool isByte(QualType Type) {
  return !Type.isNull() && (Type->isCharType() || Type->isStdByteType());
}

static bool isUntyped(QualType Type) {
  return Type.isNull() || Type->isVoidType();
}

static bool namesBytes(const ObjCMessageExpr &Message) {
  return StringRef(Message.getSelector().getAsString())
      .contains_insensitive("bytes");
}

static const RecordDecl *ownerOf(const FieldDecl &Member) {
  return dyn_cast<RecordDecl>(Member.getDeclContext());
}

static bool isLast(const FieldDecl &Member) {
  return ownerOf(Member) &&
         llvm::hasNItems(ownerOf(Member)->fields(), Member.getFieldIndex() + 1);
}

std::optional<uint64_t> HazardFinder::evaluate(const Expr &Number) const {
  Expr::EvalResult Result;
  if (Number.isValueDependent() ||
      !Number.getType()->isIntegralOrEnumerationType() ||
      !Number.EvaluateAsInt(Result, Uses.context()))
    return std::nullopt;
  return Result.Val.getInt().getLimitedValue();
}

std::optional<uint64_t> HazardFinder::bytesOf(QualType Type) const {
  if (Type.isNull() || Type->isDependentType() || Type->isIncompleteType() ||
      !Type->isConstantSizeType())
    return std::nullopt;
  return Uses.context().getTypeSizeInChars(Type).getQuantity();
}

void HazardFinder::explain(const Expr &Operand) {
  const Expr *Next = Operand.IgnoreParens();
  for (; const auto *Cast = dyn_cast<CastExpr>(Next);
       Next = Cast->getSubExpr()->IgnoreParens())
    Explained.insert(Cast);
  Explained.insert(Next);
}

void HazardFinder::visitByteCast(const CastExpr &Cast, QualType From,
                                 QualType To) {
  const Expr *Operand = Cast.getSubExpr()->IgnoreParenCasts();
  const auto *Arithmetic = dyn_cast<BinaryOperator>(Operand);
  if (isByte(To)) {
    // `p + 1` is where the record ends.
    if (!Arithmetic || Arithmetic->getOpcode() != BO_Add ||
        evaluate(*Arithmetic->getRHS()) != 1U)
      Uses.freezeAll(From, "it is read as bytes", Cast.getExprLoc());
    return;
  }
  // Stepping back by an offset finds an object, and an allocator makes one.
  const auto *Call = dyn_cast<CallExpr>(Operand);
  if ((Call && classifyCall(*Call) == CallKind::Neutral) ||
      (Arithmetic && Arithmetic->getOpcode() == BO_Sub &&
       !partsOfSize(*Arithmetic->getRHS()).empty()))
    return;
  Uses.freezeAll(To, "it is laid over a byte buffer", Cast.getExprLoc());
}

void HazardFinder::visitCast(const CastExpr &Cast) {
  const SourceLocation Loc = Cast.getExprLoc();
  const Expr &Operand = *Cast.getSubExpr();
  if (Cast.getCastKind() == CK_LValueToRValueBitCast) {
    for (const QualType Type : {Cast.getType(), Operand.getType()})
      Uses.freezeAll(Type, "bit_cast copies its bytes", Loc);
  } else if (Cast.getCastKind() == CK_LValueBitCast) {
    noteOverlay(Operand.getType(), Cast.getType(), "there is a cast between it",
                Loc, Uses);
  }
  if ((Cast.getCastKind() != CK_BitCast &&
       Cast.getCastKind() != CK_IntegralToPointer) ||
      !Cast.getType()->isPointerType() || Explained.contains(&Cast))
    return;
  const Expr *Origin = beforeCasts(Cast);
  const auto *Call = dyn_cast<CallExpr>(Origin);
  const auto *Message = dyn_cast<ObjCMessageExpr>(Origin);
  if (Message && namesBytes(*Message))
    Uses.freezeAll(Cast.getType()->getPointeeType(),
                   "it is laid over a byte buffer", Loc);
  const CallKind Source = Call ? classifyCall(*Call) : CallKind::Other;
  const QualType From = pointeeBeforeCasts(Cast);
  const QualType To = Cast.getType()->getPointeeType();
  explain(Operand);

  // Small numbers, and -1, are sentinels and not addresses.
  if (const uint64_t Address =
          evaluate(*Operand.IgnoreParenCasts()).value_or(0);
      Address > 0xFFF && static_cast<int32_t>(Address) / 0x1000 != 0)
    Uses.freezeAll(To, "it is laid over a fixed address", Loc);
  else if (Source == CallKind::InputOutput && isUntyped(From))
    Uses.freezeAll(To, "its bytes come from " + nameOfCallee(*Call), Loc);
  else if (isUntyped(From) && Source != CallKind::Other)
    return;
  else if (isUntyped(From) || isUntyped(To))
    pinFirstFields(isUntyped(To) ? From : To,
                   "it passes as 'void *', and may be read as its first member",
                   Loc, Uses);
  else if (isByte(From) || isByte(To))
    visitByteCast(Cast, From, To);
  else
    noteOverlay(From, To, "there is a cast between it", Loc, Uses);

  const FieldDecl *Member = addressedField(Operand);
  if (Member && !Member->getType()->isArrayType() && !recordOf(To) &&
      bytesOf(To).value_or(0) > bytesOf(Member->getType()).value_or(UINT64_MAX))
    Uses.freeze(ownerOf(*Member),
                "a cast reads past the end of '" + Member->getName() + "'",
                Loc);
}

/// Whether, as the last field, \p Member could stand for data of any length.
static bool canRunOn(const FieldDecl &Member) {
  return Member.getType()->isArrayType() ||
         (isByte(Member.getType()) &&
          Member.getName().contains_insensitive("data"));
}

void HazardFinder::freezeRanges(ArrayRef<const FieldDecl *> Bounds,
                                SourceLocation Loc) {
  for (const FieldDecl *Bound : Bounds) {
    const RecordDecl *Record = ownerOf(*Bound);
    // The offset of a trailing array is the size of all that comes before it.
    if (canRunOn(*Bound) && isLast(*Bound)) {
      for (const FieldDecl *Earlier : Record->fields())
        Uses.keepOrder(*Earlier, *Bound,
                       "'" + Bound->getName() + "' is a trailing array", Loc);
    } else {
      Uses.freeze(Record,
                  "the offset of '" + Bound->getName() +
                      "' bounds a range of its bytes",
                  Loc);
    }
  }
}

void HazardFinder::visitMemoryOperand(const Expr &Pointer, const Expr &Size,
                                      const CallExpr &Call) {
  const std::optional<uint64_t> Bytes = evaluate(Size);
  const SizeParts Parts = partsOfSize(Size);
  const std::string Name = nameOfCallee(Call);
  if (const FieldDecl *Member = addressedField(Pointer)) {
    const std::optional<uint64_t> Room = bytesOf(Member->getType());
    const bool MayRunOn = Bytes ? Room && *Bytes > *Room
                                : !Member->getType()->isArrayType() &&
                                      !recordOf(Member->getType()) && Room > 1U;
    if (MayRunOn && (!Member->getType()->isArrayType() || !isLast(*Member)))
      Uses.freeze(ownerOf(*Member),
                  Name + " runs from '" + Member->getName() +
                      "' into the fields after it",
                  Call.getExprLoc());
  }
  const QualType Object = pointeeBeforeCasts(Pointer);
  const RecordDecl *Record = recordOf(Object);
  const std::optional<uint64_t> Whole = bytesOf(Object);
  if (!Record || !Bytes || !Whole || !Parts.Offsets.empty())
    return;
  const bool CountsRecords = llvm::any_of(
      Parts.Types, [&](QualType Type) { return recordOf(Type) == Record; });
  if (!CountsRecords || (*Whole && *Bytes % *Whole && *Bytes < *Whole))
    Uses.freezeAll(Object,
                   Name + " covers a number of its bytes that is not its size",
                   Call.getExprLoc());
}

void HazardFinder::visitMemoryCall(const CallExpr &Call) {
  SmallVector<const Expr *, 2> Pointers;
  SmallVector<const Expr *, 2> Numbers;
  for (const Expr *Argument : Call.arguments())
    (Argument->getType()->isPointerType() ? Pointers : Numbers)
        .push_back(Argument);
  const std::string Name = nameOfCallee(Call);
  const size_t SizeIndex = StringRef(Name).contains("memset");
  if (Numbers.size() <= SizeIndex)
    return;
  const SourceLocation Loc = Call.getExprLoc();
  freezeRanges(partsOfSize(*Numbers[SizeIndex]).Offsets, Loc);
  for (const Expr *Pointer : Pointers)
    visitMemoryOperand(*Pointer, *Numbers[SizeIndex], Call);
  if (Pointers.size() != 2)
    return;

  const QualType A = pointeeBeforeCasts(*Pointers[0]);
  const QualType B = pointeeBeforeCasts(*Pointers[1]);
  if (isByte(A) || isByte(B))
    Uses.freezeAll(isByte(A) ? B : A,
                   Name + " takes its bytes to or from a byte buffer", Loc);
  else if (StringRef(Name).contains("memcmp") && !Explained.contains(&Call))
    Uses.freezeAll(A, "memcmp orders it by its bytes", Loc);
  else if (!isUntyped(A) && !isUntyped(B))
    noteOverlay(A, B, Name + " goes between it", Loc, Uses);
}

/// A function that gets the address of one field may go on to the next.
void HazardFinder::visitFieldAddress(const Expr &Pointer,
                                     const Expr &LastArgument) {
  const FieldDecl *First = addressedField(Pointer);
  if (!First || !ownerOf(*First) || !First->getType()->isScalarType())
    return;
  const SourceLocation Loc = Pointer.getExprLoc();
  if (const uint64_t Bytes = evaluate(LastArgument).value_or(0);
      Pointer.getType()->isVoidPointerType() &&
      Bytes > bytesOf(First->getType()) && Bytes <= 1024)
    Uses.freeze(ownerOf(*First),
                "a call may run from '" + First->getName() +
                    "' into the fields after it",
                Loc);

  const FieldDecl *Last = First;
  for (const FieldDecl *Next : llvm::drop_begin(ownerOf(*First)->fields(),
                                                First->getFieldIndex() + 1)) {
    if (!First->getType()->isArithmeticType() ||
        Next->getType().getCanonicalType() !=
            First->getType().getCanonicalType())
      break;
    Last = Next;
  }
  if (Last != First)
    Uses.keepTogether(
        *First, *Last,
        "the address of '" + First->getName() + "' may serve as an array", Loc);
}

/// Whatever takes an untyped pointer along with the size handles bytes.
void HazardFinder::visitArguments(ArrayRef<const Expr *> Arguments,
                                  const Twine &Receiver, bool HandlesBytes,
                                  SourceLocation Loc) {
  SmallVector<QualType> Measured;
  SmallVector<QualType> Passed;
  for (const Expr *Argument : Arguments) {
    const QualType Type = Argument ? Argument->getType() : QualType();
    if (!Type.isNull() && Type->isIntegerType())
      llvm::append_range(Measured, partsOfSize(*Argument).Types);
    else if (!Type.isNull() &&
             (Type->isVoidPointerType() ||
              (Type->isPointerType() && isByte(Type->getPointeeType()))))
      Passed.push_back(pointeeBeforeCasts(*Argument));
  }
  for (const QualType Object : Passed)
    if (HandlesBytes || llvm::any_of(Measured, [&](QualType Type) {
          return recordOf(Type) == recordOf(Object);
        }))
      Uses.freezeAll(Object, "its bytes go through " + Receiver, Loc);
  if (HandlesBytes && !Passed.empty())
    for (const QualType Object : Measured)
      Uses.freezeAll(Object, "its bytes go through " + Receiver, Loc);
}

void HazardFinder::visitCall(const CallExpr &Call) {
  const CallKind Kind = classifyCall(Call);
  const std::string Name = nameOfCallee(Call);
  const SourceLocation Loc = Call.getExprLoc();
  const ArrayRef<const Expr *> Arguments(Call.getArgs(), Call.getNumArgs());
  if (Kind == CallKind::Memory)
    visitMemoryCall(Call);
  else if (Kind != CallKind::Neutral)
    visitArguments(Arguments, Name, Kind == CallKind::InputOutput, Loc);

  // A comparison function gets a `void *`, and may read the first member.
  const bool NeverLooksInside =
      Kind == CallKind::Memory ||
      (Kind == CallKind::Neutral && !StringRef(Name).contains("sort") &&
       !StringRef(Name).contains("search"));
  const FunctionDecl *Callee = Call.getDirectCallee();
  for (const auto &[Index, Argument] : llvm::enumerate(Arguments)) {
    const QualType Type = Argument->getType();
    if (Type->isIntegerType() &&
        (Kind == CallKind::Neutral || Kind == CallKind::InputOutput))
      freezeRanges(partsOfSize(*Argument).Offsets, Loc);
    if (!Type->isPointerType())
      continue;
    if (!NeverLooksInside)
      visitFieldAddress(*Argument, *Arguments.back());
    else if (Type->isVoidPointerType() || isByte(Type->getPointeeType()))
      explain(*Argument);
    if (Kind == CallKind::InputOutput && Callee &&
        Index >= Callee->getNumParams())
      Uses.freezeAll(pointeeBeforeCasts(*Argument),
                     "its bytes go through " + Name, Loc);
  }
}

void HazardFinder::stepFromField(const Expr &Pointer, const Expr &Step) {
  const FieldDecl *Member = addressedField(Pointer);
  if (!Member || Member->getType()->isArrayType() || evaluate(Step) == 0U ||
      !partsOfSize(Step).Offsets.empty())
    return;
  // The bytes of one field may be read one by one.
  const bool IsWithin = isByte(Pointer.getType()->getPointeeType()) &&
                        evaluate(Step).value_or(0) < bytesOf(Member->getType());
  if (!IsWithin)
    Uses.freeze(ownerOf(*Member),
                "pointer arithmetic steps from '" + Member->getName() +
                    "' to other fields",
                Pointer.getExprLoc());
}

void HazardFinder::visitArithmetic(const BinaryOperator &Operator) {
  const Expr &Left = *Operator.getLHS();
  const Expr &Right = *Operator.getRHS();
  const SourceLocation Loc = Operator.getExprLoc();
  const FieldDecl *LeftField = addressedField(Left);
  const FieldDecl *RightField = addressedField(Right);
  if (Operator.getOpcode() == BO_Sub && LeftField && RightField &&
      LeftField != RightField)
    freezeRanges({LeftField, RightField}, Loc);
  if (Left.getType()->isPointerType()) {
    const SizeParts Step = partsOfSize(Right);
    if (Right.getType()->isPointerType() || !Step.empty()) {
      explain(Left);
      explain(Right);
    }
    if (!Right.getType()->isPointerType())
      stepFromField(Left, Right);
    return;
  }

  const SizeParts Before = partsOfSize(Left);
  const SizeParts After = partsOfSize(Right);
  if (Operator.getOpcode() == BO_Sub && !Before.empty() && !After.empty()) {
    freezeRanges(Before.Offsets, Loc);
    freezeRanges(After.Offsets, Loc);
  }
  // `sizeof(T) + n` makes room for more of a trailing array, whatever its
  // bound.
  if (Operator.getOpcode() == BO_Add)
    for (const QualType Type :
         llvm::concat<const QualType>(Before.Types, After.Types))
      if (const RecordDecl *Record = recordOf(Type);
          Record && !Record->field_empty())
        if (const FieldDecl *Last = llvm::to_vector(Record->fields()).back();
            canRunOn(*Last))
          freezeRanges(Last, Loc);
}

void HazardFinder::visitComparison(const BinaryOperator &Operator) {
  const SourceLocation Loc = Operator.getExprLoc();
  for (const auto &[Side, Other] :
       {std::pair(Operator.getLHS(), Operator.getRHS()),
        std::pair(Operator.getRHS(), Operator.getLHS())}) {
    if (Operator.isEqualityOp() || Side->getType()->isPointerType())
      explain(*Side);
    if (const FieldDecl *Member = addressedField(*Side);
        Member && Operator.isRelationalOp() &&
        !Member->getType()->isArrayType())
      Uses.freeze(ownerOf(*Member),
                  "the address of '" + Member->getName() + "' is a bound", Loc);

    const Expr *Measure = Side->IgnoreParenCasts();
    const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(Measure);
    const SmallVector<const FieldDecl *> Offsets = offsetFields(*Measure);
    const std::optional<uint64_t> Stated =
        Size || !Offsets.empty() ? evaluate(*Other) : std::nullopt;
    if (!Stated)
      continue;
    if (Size && Size->getKind() == UETT_SizeOf && Operator.isEqualityOp() &&
        partsOfSize(*Other).empty() && Stated == evaluate(*Size))
      Uses.freezeAll(Size->getTypeOfArgument(), "the code states its size",
                     Loc);
    for (const FieldDecl *Member : Offsets)
      if (Stated == 0U && Member->getFieldIndex() == 0)
        Uses.pinThrough(*Member,
                        "the code states that '" + Member->getName() +
                            "' comes first",
                        Loc);
      else
        Uses.freeze(ownerOf(*Member),
                    "the code states the offset of '" + Member->getName() + "'",
                    Loc);
  }
}

/// The operand that \p S only tests for zero, if there is one.
static const Expr *testedOperand(const Stmt &S) {
  if (const auto *Not = dyn_cast<UnaryOperator>(&S);
      Not && Not->getOpcode() == UO_LNot)
    return Not->getSubExpr();
  if (const auto *Cast = dyn_cast<CastExpr>(&S);
      Cast && Cast->getCastKind() == CK_IntegralToBoolean)
    return Cast->getSubExpr();
  const auto *If = dyn_cast<IfStmt>(&S);
  return If ? If->getCond() : nullptr;
}

void HazardFinder::visit(const Stmt &S) {
  if (const auto *Value = dyn_cast<Expr>(&S);
      Value && (Value->getType().isNull() || Value->isTypeDependent() ||
                Value->containsErrors()))
    return;
  if (const Expr *Tested = testedOperand(S)) {
    explain(*Tested);
  } else if (const auto *Cast = dyn_cast<CastExpr>(&S)) {
    visitCast(*Cast);
  } else if (const auto *Call = dyn_cast<CallExpr>(&S)) {
    visitCall(*Call);
  } else if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&S)) {
    if (Subscript->getBase()->getType()->isPointerType())
      stepFromField(*Subscript->getBase(), *Subscript->getIdx());
  } else if (const auto *Message = dyn_cast<ObjCMessageExpr>(&S)) {
    visitArguments({Message->getArgs(), Message->getNumArgs()},
                   Message->getSelector().getAsString(), namesBytes(*Message),
                   Message->getExprLoc());
  } else if (const auto *Construction = dyn_cast<CXXConstructExpr>(&S)) {
    visitArguments({Construction->getArgs(), Construction->getNumArgs()},
                   "a constructor", /*HandlesBytes=*/false,
                   Construction->getExprLoc());
  } else if (const auto *List = dyn_cast<InitListExpr>(&S)) {
    const RecordDecl *Record = List->getType()->getAsRecordDecl();
    const bool IsIovec = Record && Record->getName() == "iovec";
    visitArguments(List->inits(),
                   IsIovec ? "an iovec"
                           : "a pointer that is stored with its size",
                   /*HandlesBytes=*/IsIovec, List->getBeginLoc());
  } else if (const auto *Operator = dyn_cast<BinaryOperator>(&S)) {
    const auto *Member =
        dyn_cast<MemberExpr>(Operator->getLHS()->IgnoreParens());
    if (Operator->isAdditiveOp())
      visitArithmetic(*Operator);
    else if (Operator->isComparisonOp())
      visitComparison(*Operator);
    else if (Operator->isAssignmentOp() && Member &&
             Member->getMemberNameInfo().getAsString() == "iov_base")
      Uses.freezeAll(pointeeBeforeCasts(*Operator->getRHS()),
                     "its bytes go through an iovec", Operator->getExprLoc());
  }
}

} // namespace padlint
