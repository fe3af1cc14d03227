// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The objects, casts and operators of Evaluator.

#include "uses/Pointers.h"
#include "uses/routines/Evaluator.h"
#include "uses/routines/Forms.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprObjC.h"

using namespace clang;

namespace padlint {

/// The array that \p Pointer is the decayed name of, if it is.
static const Expr *decayedArray(const Expr &Pointer) {
  const auto *Decay = dyn_cast<ImplicitCastExpr>(Pointer.IgnoreParens());
  return Decay && Decay->getCastKind() == CK_ArrayToPointerDecay
             ? Decay->getSubExpr()
             : nullptr;
}

/// The variable or field that \p Object names, if it does. Evaluates the rest
/// of it.
const ValueDecl *Evaluator::enterName(const Expr &Object) {
  const ValueDecl *Name = nullptr;
  if (const auto *Reference = dyn_cast<DeclRefExpr>(&Object)) {
    Name = Reference->getDecl();
  } else if (const auto *Member = dyn_cast<MemberExpr>(&Object)) {
    value(Member->getBase());
    Name = Member->getMemberDecl();
  } else if (const auto *Ivar = dyn_cast<ObjCIvarRefExpr>(&Object)) {
    value(Ivar->getBase());
    Name = Ivar->getDecl();
  }
  if (const auto *Global = dyn_cast_or_null<VarDecl>(Name);
      Global && Global->isFileVarDecl() && !Global->hasDefinition() &&
      !Global->getAnyInitializer() &&
      !Global->getTemplateInstantiationPattern())
    Out.step(Step::UsesGlobal, Out.storage(*Global), 0, Object.getExprLoc(),
             Global->getNameAsString(), Out.context().Keys.keyOf(*Global));
  return Name;
}

HolderId Evaluator::addressOfName(const Expr &Object, const ValueDecl &Name) {
  const SourceLocation Loc = Object.getExprLoc();
  if (const auto *Function = dyn_cast<FunctionDecl>(&Name))
    return Out.function(*Function, tableName(*Function));
  if (const auto *Binding = dyn_cast<BindingDecl>(&Name))
    return value(Binding->getBinding());
  const HolderId Held = Out.storage(Name);
  if (Name.getType()->isReferenceType())
    return Held;
  const auto *Field = dyn_cast<FieldDecl>(&Name);
  if (Name.getType()->isArrayType() && Out.has(Held, Form::Data) &&
      Name.getType()->getBaseElementTypeUnsafe()->getPointeeType().isNull()) {
    if (Field && !Out.isInSystemHeader())
      Out.step(Step::Pass, Out.record(ownerOf(*Field)), Held, Loc);
    return Held;
  }
  const HolderId Address = Out.addressOf(Object.getType());
  if (Out.has(Address, Form::Indirect))
    Out.step(Step::PointsTo, Address, Held, Loc);
  // The last field of a header may stand for all that follows it.
  else if (Out.has(Address, Form::Data) && !Out.isInSystemHeader() &&
           (!Field || !mayRunOn(*Field)))
    Out.mark(Step::HoldsValues, Address, Loc);
  return Address;
}

HolderId Evaluator::address(const Expr &Object) {
  if (const ValueDecl *Name = enterName(Object))
    return addressOfName(Object, *Name);
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&Object))
    return advance(value(Subscript->getBase()), *Subscript->getIdx(),
                   /*Subtracts=*/false);
  const HolderId Address = Out.addressOf(Object.getType());
  const Expr *Initializer = nullptr;
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(&Object))
    Initializer = Literal->getInitializer();
  else if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(&Object))
    Initializer = Temporary->getSubExpr();
  const HolderId Held =
      Out.has(Address, Form::Indirect) ? Out.temporary(Object.getType()) : 0;
  store(Held, Object.getType(), Initializer);
  Out.step(Step::PointsTo, Address, Held, Object.getExprLoc());
  if (Out.has(Address, Form::Data) && !Out.isInSystemHeader())
    Out.mark(Step::HoldsValues, Address, Object.getExprLoc());
  return Address;
}

HolderId Evaluator::access(const Expr &Written, Step::Kind How) {
  const Expr &Object = *Written.IgnoreParens();
  const QualType Type = Object.getType();
  const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&Object);
  if (const Expr *Array =
          Subscript ? decayedArray(*Subscript->getBase()) : nullptr;
      Array && Type->hasPointerRepresentation()) {
    value(Subscript->getIdx());
    return access(*Array);
  }
  const ValueDecl *Name = enterName(Object);
  if (isa_and_nonnull<VarDecl, FieldDecl>(Name) &&
      !Name->getType()->isReferenceType())
    return Out.storage(*Name);

  const HolderId Address = Name ? addressOfName(Object, *Name) : value(&Object);
  if (!Out.has(Address, Form::Record))
    Out.mark(How, Address, Object.getExprLoc());
  const HolderId Held = Type->isIntegerType() ? 0 : Out.temporary(Type);
  if (Out.has(Address, Form::Indirect))
    Out.step(Step::PointsTo, Address, Held, Object.getExprLoc());
  return Held;
}

/// Takes \p From, which points to a \p FromObject, for a pointer to a \p
/// ToObject. A null \p FromObject stands for an integer.
HolderId Evaluator::convert(HolderId From, QualType FromObject,
                            QualType ToObject, SourceLocation Loc,
                            Step::Kind Is) {
  const HolderId To = Out.addressOf(ToObject);
  // Pointers to pointers to records have no holders, so only what they point to
  // is followed.
  auto RecordPointedTo = [&](QualType Object) {
    return !Object.isNull() &&
                   Object->getBaseElementTypeUnsafe()->isPointerType()
               ? Out.record(recordBehind(Object))
               : 0;
  };
  if (Out.has(To, Form::Indirect))
    Out.step(Step::PointsTo, To, RecordPointedTo(FromObject), Loc);
  if (Out.has(From, Form::Indirect))
    Out.step(Step::PointsTo, From, RecordPointedTo(ToObject), Loc);
  if (From && RecordPointedTo(ToObject) && !Out.has(From, Form::Indirect)) {
    const HolderId FirstMember = Out.addressOf(AST.VoidPtrTy);
    Out.step(Is, From, FirstMember, Loc);
    Out.mark(Step::Access, FirstMember, Loc);
  }
  Out.step(Is, From, To, Loc);
  return To;
}

/// Whether \p Pointer is `p + 1` or `&p[1]`, which is where a record ends.
static bool isPastRecord(const Expr &Pointer, const ASTContext &AST) {
  const Expr *Operand = Pointer.IgnoreParenImpCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(Operand);
      Address && Address->getOpcode() == UO_AddrOf) {
    const auto *Element =
        dyn_cast<ArraySubscriptExpr>(Address->getSubExpr()->IgnoreParens());
    return Element && !decayedArray(*Element->getBase()) &&
           evaluate(*Element->getIdx(), AST) == 1;
  }
  const auto *Sum = dyn_cast<BinaryOperator>(Operand);
  return Sum && Sum->getOpcode() == BO_Add && !decayedArray(*Sum->getLHS()) &&
         evaluate(*Sum->getRHS(), AST) == 1;
}

HolderId Evaluator::cast(const CastExpr &Cast) {
  const Expr &Operand = *Cast.getSubExpr();
  const QualType Type = Cast.getType();
  const SourceLocation Loc = Cast.getExprLoc();
  switch (Cast.getCastKind()) {
  case CK_LValueToRValue:
    return access(Operand);
  case CK_LValueToRValueBitCast:
    value(&Operand);
    for (const QualType Side : {Type, Operand.getType()})
      Out.mark(Step::BitCast, Out.record(recordOf(Side)), Loc);
    return Out.temporary(Type);
  case CK_LValueBitCast:
    return convert(value(&Operand), Operand.getType(), Type, Loc);
  case CK_BitCast: {
    if (!Type->isPointerType())
      break;
    TakenFor[Operand.IgnoreParenCasts()] = recordOf(Type->getPointeeType());
    const HolderId From = value(&Operand);
    const bool IsPast =
        Out.has(From, Form::Record) && !Out.isInSystemHeader() &&
        isa<ExplicitCastExpr>(Cast) && isPastRecord(Operand, AST);
    return convert(From, Operand.getType()->getPointeeType(),
                   Type->getPointeeType(), Loc,
                   IsPast ? Step::Pass : Step::Assign);
  }
  case CK_PointerToIntegral: {
    const HolderId To = Out.temporary(Type);
    Out.step(Step::Assign, value(&Operand), To, Loc);
    return To;
  }
  case CK_IntegralToPointer: {
    if (!Type->isPointerType())
      break;
    // Small numbers, and -1, are sentinels and not addresses.
    const std::optional<int64_t> Number = evaluate(Operand, AST);
    if (Number &&
        (*Number < 0x1000 || static_cast<int32_t>(*Number) / 0x1000 == 0))
      return Out.addressOf(Type->getPointeeType());
    HolderId From = Number ? Out.addressOf(AST.VoidTy) : value(&Operand);
    if (Number)
      Out.mark(Step::IsFixedAddress, From, Loc);
    if (!From)
      From = Out.temporary(AST.getUIntPtrType());
    return convert(From, {}, Type->getPointeeType(), Loc);
  }
  case CK_IntegralToBoolean:
    Tested.insert(Operand.IgnoreParenImpCasts());
    break;
  case CK_IntegralCast: {
    const HolderId From = value(&Operand);
    return holderOf(Type, AST) ? From : 0;
  }
  case CK_NoOp:
  case CK_ArrayToPointerDecay:
  case CK_FunctionToPointerDecay:
  case CK_AtomicToNonAtomic:
  case CK_NonAtomicToAtomic:
  case CK_AddressSpaceConversion:
  case CK_UserDefinedConversion:
  case CK_ReinterpretMemberPointer:
    return value(&Operand);
  default:
    break;
  }
  // The compiler finds a base in any order.
  value(&Operand);
  return Out.record(recordBehind(Type));
}

/// Whether \p Offset is read from a table or given by a caller, and not
/// computed.
static bool isLookedUp(const Expr &Offset) {
  const Expr *Operand = Offset.IgnoreParenCasts();
  const auto *Name = dyn_cast<DeclRefExpr>(Operand);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (Variable && !isa<ParmVarDecl>(Variable) && Variable->getInit())
    Operand = Variable->getInit()->IgnoreParenCasts();
  return isa<MemberExpr, ArraySubscriptExpr>(Operand) ||
         isa_and_nonnull<ParmVarDecl>(Variable);
}

/// How a pointer is changed by adding \p Offset. Nothing if it then leads to
/// something that the compiler finds in any order, as with container_of.
static std::optional<Step::Kind> classifyOffset(const Expr &Offset,
                                                bool Subtracts, bool IsInteger,
                                                const ASTContext &AST) {
  const SizeParts Parts = partsOfSize(Offset);
  // An entry of a constant table is a constant too.
  const std::optional<int64_t> Number =
      isLookedUp(Offset) ? std::nullopt : evaluate(Offset, AST);
  if (!Parts.Offsets.empty())
    return !Subtracts && mayRunOn(*Parts.Offsets.back())
               ? std::optional(Step::Pass)
               : std::nullopt;
  const auto *Product = dyn_cast<BinaryOperator>(Offset.IgnoreParenCasts());
  if (!Parts.Types.empty() &&
      (Number || !Product || Product->getOpcode() != BO_Mul))
    return Subtracts ? std::nullopt : std::optional(Step::Pass);
  // The low bits of an integer hold a tag.
  if (Number == 0 || (Number && IsInteger && *Number < 8))
    return Step::Assign;
  if (Number)
    return Subtracts || *Number < 0 ? Step::Pass : Step::Cut;
  if (isLookedUp(Offset) && !IsInteger)
    return Subtracts ? Step::Pass : Step::Displace;
  return Step::Advance;
}

/// Evaluates \p Offset too. The result goes \p Into a holder, if one is given.
HolderId Evaluator::advance(HolderId Base, const Expr &Offset, bool Subtracts,
                            HolderId Into) {
  const HolderId Added = value(&Offset);
  if (Out.has(Base, Form::Record) ||
      (!Base && !Offset.getType()->isIntegerType()))
    return Base;
  const bool IsInteger = !Base || Out.has(Base, Form::Integer);
  if (!Base)
    return Subtracts ? 0 : Added;
  const HolderId Result = Into ? Into : Out.temporaryLike(Base);
  if (const std::optional<Step::Kind> Is =
          classifyOffset(Offset, Subtracts, IsInteger, AST))
    Out.step(*Is, Base, Result, Offset.getExprLoc());
  if (IsInteger && !Subtracts)
    Out.step(Step::Advance, Added, Result, Offset.getExprLoc());
  return Result;
}

HolderId Evaluator::either(HolderId A, HolderId B, SourceLocation Loc) {
  if (!A || !B || A == B)
    return A ? A : B;
  const HolderId Result = Out.temporaryLike(A);
  Out.step(Step::Assign, A, Result, Loc);
  Out.step(Step::Assign, B, Result, Loc);
  return Result;
}

HolderId Evaluator::unary(const UnaryOperator &Operator) {
  const Expr &Operand = *Operator.getSubExpr();
  if (Operator.isIncrementDecrementOp()) {
    const HolderId Held = access(Operand);
    if (!Operand.getType()->isIntegerType())
      Out.step(Step::Advance, Held, Held, Operator.getExprLoc());
    if (Operator.isPRValue())
      return Held;
    const HolderId Address = Out.addressOf(Operand.getType());
    if (Out.has(Address, Form::Indirect))
      Out.step(Step::PointsTo, Address, Held, Operator.getExprLoc());
    return Address;
  }
  if (Operator.getOpcode() == UO_LNot)
    Tested.insert(Operand.IgnoreParenImpCasts());
  if (const SmallVector<const FieldDecl *> Fields = offsetFields(Operator);
      !Fields.empty()) {
    Out.mark(Step::TakesOffset, Out.record(ownerOf(*Fields.back())),
             Operator.getExprLoc());
    return 0;
  }
  const HolderId Held = value(&Operand);
  return llvm::is_contained(
             {UO_AddrOf, UO_Deref, UO_Extension, UO_Plus, UO_Not},
             Operator.getOpcode())
             ? Held
             : 0;
}

HolderId Evaluator::binary(const BinaryOperator &Operator) {
  const Expr *Left = Operator.getLHS();
  const Expr *Right = Operator.getRHS();
  const SourceLocation Loc = Operator.getExprLoc();
  if (Operator.isAssignmentOp()) {
    const bool Clears = Operator.getOpcode() == BO_Assign &&
                        Left->getType()->isCharType() &&
                        evaluate(*Right, AST) == 0;
    const HolderId Held = access(*Left, Clears ? Step::Clear : Step::Access);
    if (Operator.getOpcode() == BO_AddAssign ||
        Operator.getOpcode() == BO_SubAssign)
      advance(Held, *Right, Operator.getOpcode() == BO_SubAssign, Held);
    else if (const HolderId Given = value(Right); llvm::is_contained(
                 {BO_Assign, BO_OrAssign, BO_XorAssign}, Operator.getOpcode()))
      Out.step(Step::Assign, Given, Held, Loc);
    if (Operator.isPRValue())
      return Held;
    const HolderId Address = Out.addressOf(Left->getType());
    if (Out.has(Address, Form::Indirect))
      Out.step(Step::PointsTo, Address, Held, Loc);
    return Address;
  }
  if (Operator.isAdditiveOp() && (!Right->getType()->isPointerType() ||
                                  !Left->getType()->isPointerType())) {
    if (Right->getType()->isPointerType())
      std::swap(Left, Right);
    const HolderId Result =
        advance(value(Left), *Right, Operator.getOpcode() == BO_Sub);
    return Out.has(Result, Form::Integer) && Left->getType()->isPointerType()
               ? 0
               : Result;
  }
  if (Operator.isEqualityOp() || Operator.isLogicalOp()) {
    Tested.insert(Left->IgnoreParenImpCasts());
    Tested.insert(Right->IgnoreParenImpCasts());
  }
  const HolderId First = value(Left);
  const HolderId Second = value(Right);
  switch (Operator.getOpcode()) {
  case BO_Comma:
  case BO_PtrMemD:
  case BO_PtrMemI:
    return Second;
  case BO_And:
    // A small mask leaves a tag or an index, and no address.
    if (const int64_t Mask = evaluate(*Right, AST).value_or(-1);
        Mask >= 0 && Mask <= INT32_MAX)
      return 0;
    return First;
  case BO_Or:
  case BO_Xor:
    return either(First, Second, Loc);
  default:
    return 0;
  }
}

/// The rarer kinds of expression.
HolderId Evaluator::other(const Expr &E) {
  const SourceLocation Loc = E.getExprLoc();
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&E)) {
    if (!IsSizingMemory && Size->getKind() == UETT_SizeOf)
      Out.noteMeasured(recordOf(Size->getTypeOfArgument()));
    return 0;
  }
  if (isa<OffsetOfExpr>(E)) {
    for (const FieldDecl *Member : offsetFields(E))
      Out.mark(Step::TakesOffset, Out.record(ownerOf(*Member)), Loc);
    return 0;
  }
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(&E)) {
    const auto *Elvis = dyn_cast<BinaryConditionalOperator>(Choice);
    Tested.insert(Choice->getCond()->IgnoreParenImpCasts());
    value(Elvis ? nullptr : Choice->getCond());
    const HolderId First =
        value(Elvis ? Elvis->getCommon() : Choice->getTrueExpr());
    return either(First, value(Choice->getFalseExpr()), Loc);
  }
  if (const auto *Block = dyn_cast<StmtExpr>(&E);
      Block && !Block->getSubStmt()->body_empty()) {
    for (const Stmt *S : llvm::drop_end(Block->getSubStmt()->body()))
      run(S);
    if (const auto *Last = dyn_cast<Expr>(Block->getSubStmt()->body_back()))
      return value(Last);
    run(Block->getSubStmt()->body_back());
    return 0;
  }
  if (const auto *Next = dyn_cast<VAArgExpr>(&E)) {
    const HolderId Result =
        !E.getType()->isPointerType() ? 0 : Out.temporary(E.getType());
    value(Next->getSubExpr());
    Out.step(Step::Assign, variableArguments(), Result, Loc);
    return Result;
  }
  if (isa<InitListExpr, CXXParenListInitExpr>(E)) {
    const HolderId Result =
        E.isGLValue() ? Out.addressOf(E.getType()) : Out.temporary(E.getType());
    store(Result, E.getType(), &E);
    return Result;
  }
  if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(&E)) {
    // Its first field points to the array, in every library.
    if (const RecordDecl *Class = recordOf(E.getType());
        Class && !Class->field_empty())
      initialize(**Class->field_begin(), List->getSubExpr());
    return 0;
  }
  return wrapper(E);
}

/// An expression that only stands for another, or else one that holds no
/// address.
HolderId Evaluator::wrapper(const Expr &E) {
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&E))
    return value(Default->getExpr());
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&E))
    return value(Default->getExpr());
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(&E))
    return value(Opaque->getSourceExpr());
  if (const auto *Property = dyn_cast<PseudoObjectExpr>(&E)) {
    HolderId Result = 0;
    for (const Expr *Part : Property->semantics())
      if (!isa<OpaqueValueExpr>(Part) || Part == Property->getResultExpr())
        Result = value(Part);
    return Result;
  }
  if (isa<FullExpr, CXXBindTemporaryExpr, SubstNonTypeTemplateParmExpr>(E))
    return value(llvm::cast<Expr>(*E.child_begin()));
  if (!isa<CXXNoexceptExpr>(E))
    for (const Stmt *Part : E.children())
      run(Part);
  return Out.record(recordBehind(E.getType()));
}

HolderId Evaluator::value(const Expr *E) {
  if (!E || E->getType().isNull() || E->isTypeDependent() ||
      E->containsErrors())
    return 0;
  E = E->IgnoreParens();
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return cast(*Cast);
  if (const auto *Operator = dyn_cast<UnaryOperator>(E))
    return unary(*Operator);
  if (const auto *Operator = dyn_cast<BinaryOperator>(E))
    return binary(*Operator);
  if (const auto *Site = dyn_cast<CallExpr>(E))
    return call(*Site);
  if (const auto *Name = dyn_cast<DeclRefExpr>(E);
      Name && !isa<VarDecl, FunctionDecl, BindingDecl>(Name->getDecl())) {
    for (const QualType Type :
         IsSizingMemory ? SmallVector<QualType>() : partsOfSize(*Name).Types)
      Out.noteMeasured(recordOf(Type));
    return 0;
  }
  // In C, a member of a record that is no object is still only a value.
  if (isa<MemberExpr>(E) && E->isPRValue() && !E->getType()->isFunctionType() &&
      !E->getType()->isPlaceholderType())
    return access(*E);
  if (isa<DeclRefExpr, MemberExpr, ObjCIvarRefExpr, ArraySubscriptExpr,
          CompoundLiteralExpr, MaterializeTemporaryExpr, clang::StringLiteral>(
          E))
    return address(*E);
  const std::optional<HolderId> Result = callLike(*E);
  return Result ? *Result : other(*E);
}

} // namespace padlint
