// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/Casts.h"

#include "ast/Names.h"
#include "extract/Pointers.h"

#include "clang/AST/ASTContext.h"

using namespace clang;

namespace padlint {

void addAddressOf(const Expr &Object, const Expr &Address, FactBuilder &Out) {
  if (Object.getType()->isFunctionType()) {
    Out.forward(&Object, Address);
  } else if (std::optional<Operand> Place = Out.take(Object, Operand::Object)) {
    Place->Is = Operand::Value;
    Out.give(Address, *Place);
  } else if (Object.getType()->isArrayType()) {
    if (const auto Buffer = Out.take(Object, Operand::Variable))
      Out.give(Address, Buffer->Held);
  }
}

bool addOffset(const Expr &Offset, const Expr &Result, FactBuilder &Out) {
  const SmallVector<const FieldDecl *> Path = offsetFields(Offset);
  if (Path.empty() || !llvm::all_of(Path, [](const FieldDecl *Member) {
        return ownerOf(*Member);
      }))
    return false;
  ShapeCollector &Types = Out.unit().Types;
  Out.give(Result, Out.define({.Is = Fact::OffsetOf,
                               .Type = Types.keyOf(*ownerOf(*Path.front())),
                               .Other = Types.keyOf(Path.back()->getType()),
                               .Name = nameOfField(*Path.front())},
                              Result.getExprLoc()));
  return true;
}

/// Whether \p Pointer is `p + 1` or `&p[1]`.
static bool pointsToNext(const Expr &Pointer, const ASTContext &Context) {
  const Expr *Plain = Pointer.IgnoreParenImpCasts();
  if (const auto *Sum = dyn_cast<BinaryOperator>(Plain))
    return Sum->getOpcode() == BO_Add && evaluate(*Sum->getRHS(), Context) == 1;
  const auto *Address = dyn_cast<UnaryOperator>(Plain);
  const auto *Element =
      Address ? dyn_cast<ArraySubscriptExpr>(Address->getSubExpr()) : nullptr;
  return Element && evaluate(*Element->getIdx(), Context) == 1;
}

Node takeErased(const Expr &Pointer, FactBuilder &Out) {
  Extraction &Unit = Out.unit();
  const SymbolKey Type = Unit.Types.keyBehind(Pointer.getType());
  if (!Type && !Out.has(Pointer))
    return Out.take(Pointer);
  return Out.define({.Is = Type && pointsToNext(Pointer, Unit.Context)
                               ? Fact::EraseNext
                               : Fact::Erase,
                     .From = Out.take(Pointer),
                     .Type = Type},
                    Pointer.getExprLoc());
}

void addRetype(Node Pointer, QualType Pointee, SourceLocation Loc,
               FactBuilder &Out) {
  Extraction &Unit = Out.unit();
  const SymbolKey Type = Unit.Types.keyOf(Pointee);
  const uint64_t Align =
      bytesOf(Pointee, Unit.Context)
          ? Unit.Context.getTypeAlignInChars(Pointee).getQuantity()
          : 1;
  if (Type || (Pointer && Align > 1))
    Out.add(
        {.Is = Fact::Retype, .From = Pointer, .Type = Type, .Number = Align},
        Loc);
}

/// Whether a pointer to \p From covers the same bytes as one to \p To.
static bool areAlike(QualType From, QualType To, Extraction &Unit) {
  if (From.isNull() || To.isNull())
    return false;
  if (const SymbolKey Key = Unit.Types.keyOf(From); Key || Unit.Types.keyOf(To))
    return Key == Unit.Types.keyOf(To);
  return !To->isVoidType() &&
         bytesOf(From, Unit.Context) == bytesOf(To, Unit.Context);
}

static void addPointerCast(const CastExpr &Cast, FactBuilder &Out) {
  const Expr &Sub = *Cast.getSubExpr();
  const QualType From = Sub.getType()->getPointeeType();
  const QualType To = Cast.getType()->getPointeeType();
  if (areAlike(From, To, Out.unit())) {
    Out.forward(&Sub, Cast);
    return;
  }
  if (addOffset(*Sub.IgnoreParens(), Cast, Out))
    return;
  const Node Pointer = From.isNull() || From->isVoidType()
                           ? Out.take(Sub)
                           : takeErased(Sub, Out);
  if (!To.isNull())
    addRetype(Pointer, To, Cast.getExprLoc(), Out);
  if (!Out.unit().Types.keyOf(To))
    Out.give(Cast, Pointer);
}

static void addLoad(const CastExpr &Load, FactBuilder &Out) {
  const Expr &Sub = *Load.getSubExpr();
  const auto *Member = dyn_cast<MemberExpr>(Sub.IgnoreParens());
  if (const std::optional<Operand> Local = Out.take(Sub, Operand::Variable))
    Out.give(Load, Local->Held);
  else if (Member && Load.getType()->isVoidPointerType())
    Out.give(Load, Out.define({.Is = Fact::Load,
                               .Name = plainName(*Member->getMemberDecl())},
                              Load.getExprLoc()));
}

/// `reinterpret_cast<T &>(x)` is `*reinterpret_cast<T *>(&x)`.
static void addReferenceCast(const CastExpr &Cast, FactBuilder &Out) {
  const Expr &Sub = *Cast.getSubExpr();
  if (areAlike(Sub.getType(), Cast.getType(), Out.unit()))
    return;
  addAddressOf(Sub, Cast, Out);
  const Node Pointer =
      Out.define({.Is = Fact::Erase,
                  .From = Out.has(Cast) ? Out.take(Cast) : 0,
                  .Type = Out.unit().Types.keyOf(Sub.getType())},
                 Cast.getExprLoc());
  addRetype(Pointer, Cast.getType(), Cast.getExprLoc(), Out);
  if (!Out.unit().Types.keyOf(Cast.getType()))
    Out.give(Cast, Pointer);
}

void addCastFacts(const CastExpr &Cast, FactBuilder &Out) {
  const Expr &Sub = *Cast.getSubExpr();
  switch (Cast.getCastKind()) {
  case CK_LValueToRValue:
    addLoad(Cast, Out);
    break;
  case CK_ArrayToPointerDecay:
    addAddressOf(Sub, Cast, Out);
    break;
  case CK_NoOp:
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
  case CK_AddressSpaceConversion:
  case CK_IntegralCast:
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    Out.forward(&Sub, Cast);
    break;
  case CK_ToVoid:
  case CK_PointerToBoolean:
  case CK_IntegralToBoolean:
    Out.discard(&Sub);
    break;
  case CK_BitCast:
  case CK_PointerToIntegral:
  case CK_IntegralToPointer:
  case CK_CPointerToObjCPointerCast:
  case CK_AnyPointerToBlockPointerCast:
    addPointerCast(Cast, Out);
    break;
  case CK_LValueBitCast:
    addReferenceCast(Cast, Out);
    break;
  // These go through the types.
  case CK_NullToPointer:
  case CK_NullToMemberPointer:
  case CK_MemberPointerToBoolean:
  case CK_BaseToDerived:
  case CK_Dynamic:
  case CK_BaseToDerivedMemberPointer:
  case CK_DerivedToBaseMemberPointer:
  case CK_UserDefinedConversion:
  case CK_ConstructorConversion:
  case CK_AtomicToNonAtomic:
  case CK_NonAtomicToAtomic:
    break;
  default:
    for (const QualType Type : {Sub.getType(), Cast.getType()}) {
      Out.addUnknown(Type, Cast.getCastKindName(), Cast.getExprLoc());
      if (Cast.getCastKind() == CK_LValueToRValueBitCast)
        Out.unit().Uses.freezeAll(Type, because(Code::BitCast),
                                  Cast.getExprLoc());
    }
  }
}

} // namespace padlint
