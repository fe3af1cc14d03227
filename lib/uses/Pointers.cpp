// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "uses/Pointers.h"
#include "ast/Statements.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace padlint {

static const Expr *initializerOfVoidPointer(const CastExpr &Load) {
  const auto *Name = dyn_cast<DeclRefExpr>(Load.getSubExpr()->IgnoreParens());
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Variable && Variable->isLocalVarDecl() &&
                 Variable->getType()->isVoidPointerType()
             ? Variable->getInit()
             : nullptr;
}

const Expr *beforeCasts(const Expr &Pointer) {
  const Expr *Operand = Pointer.IgnoreParens();
  // A variable can be initialized with itself.
  for (unsigned Steps = 0; isa<CastExpr>(Operand) && Steps < 32; ++Steps) {
    const auto *Cast = cast<CastExpr>(Operand);
    if (const Expr *Initial = Cast->getCastKind() == CK_LValueToRValue
                                  ? initializerOfVoidPointer(*Cast)
                                  : nullptr) {
      Operand = Initial->IgnoreParens();
      continue;
    }
    if (!llvm::is_contained({CK_BitCast, CK_NoOp, CK_ArrayToPointerDecay,
                             CK_PointerToIntegral, CK_IntegralToPointer,
                             CK_IntegralCast},
                            Cast->getCastKind()))
      break;
    Operand = Cast->getSubExpr()->IgnoreParens();
  }
  return Operand;
}

QualType pointeeBeforeCasts(const Expr &Pointer) {
  const QualType Type = beforeCasts(Pointer)->getType();
  if (Type.isNull() || (!Type->isPointerType() && !Type->isArrayType()))
    return {};
  return {Type->getPointeeOrArrayElementType(), 0};
}

const FieldDecl *addressedField(const Expr &Pointer) {
  const Expr *Operand = beforeCasts(Pointer);
  if (const auto *Address = dyn_cast<UnaryOperator>(Operand);
      Address && Address->getOpcode() == UO_AddrOf)
    Operand = Address->getSubExpr()->IgnoreParens();
  else if (Operand->getType().isNull() || !Operand->getType()->isArrayType())
    return nullptr;
  const auto *Member = dyn_cast<MemberExpr>(Operand);
  return Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
}

SmallVector<const FieldDecl *> offsetFields(const Expr &Offset) {
  SmallVector<const FieldDecl *> Fields;
  if (const auto *Builtin = dyn_cast<OffsetOfExpr>(&Offset)) {
    for (const unsigned Index : llvm::seq(Builtin->getNumComponents()))
      if (Builtin->getComponent(Index).getKind() == OffsetOfNode::Field)
        Fields.push_back(Builtin->getComponent(Index).getField());
    return Fields;
  }
  const auto *Address = dyn_cast<UnaryOperator>(&Offset);
  if (!Address || Address->getOpcode() != UO_AddrOf)
    return {};
  const Expr *Object = Address->getSubExpr()->IgnoreParens();
  while (const auto *Member = dyn_cast<MemberExpr>(Object)) {
    if (const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl()))
      Fields.push_back(Field);
    Object = Member->getBase()->IgnoreParenCasts();
  }
  return isa<IntegerLiteral>(Object) ? Fields
                                     : SmallVector<const FieldDecl *>();
}

SizeParts partsOfSize(const Expr &Size) {
  SizeParts Parts;
  SmallVector<const Expr *> Pending{&Size};
  llvm::SmallPtrSet<const VarDecl *, 4> Followed;
  while (!Pending.empty()) {
    walkStatements(Pending.pop_back_val(), [&](const Stmt &S) {
      if (const auto *Operator = dyn_cast<UnaryExprOrTypeTraitExpr>(&S)) {
        Parts.Types.push_back(Operator->getTypeOfArgument());
        return false;
      }
      if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
        const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
        if (Variable && Variable->getType()->isIntegerType() &&
            Variable->getInit() && Followed.insert(Variable).second)
          Pending.push_back(Variable->getInit());
      } else if (const auto *Value = dyn_cast<Expr>(&S)) {
        llvm::append_range(Parts.Offsets, offsetFields(*Value));
      }
      return !isa<CallExpr>(S);
    });
  }
  return Parts;
}

std::string nameOfCallee(const CallExpr &Call) {
  const auto *Callee = dyn_cast_or_null<NamedDecl>(Call.getCalleeDecl());
  return Callee && Callee->getIdentifier() ? Callee->getName().str() : "a call";
}

CallKind classifyCall(const CallExpr &Call) {
  const std::string Name = StringRef(nameOfCallee(Call)).lower();
  auto Has = [&](std::initializer_list<StringRef> Words) {
    return llvm::any_of(
        Words, [&](StringRef Word) { return StringRef(Name).contains(Word); });
  };
  if (Has({"memcpy", "memmove", "mempcpy", "memset", "memcmp", "bzero", "bcopy",
           "bcmp", "memdup"}))
    return CallKind::Memory;
  if (Has({"alloc", "free", "sort", "search", "thread", "ready", "object_size",
           "prefetch", "printf"}))
    return CallKind::Neutral;
  if (Has({"ioctl", "sockopt", "mmap", "shmat", "fcntl", "syscall",
           "mapviewoffile"}))
    return CallKind::InputOutput;
  // Without a count, an untyped pointer is more likely a callback's context.
  const bool TakesCount =
      llvm::any_of(Call.arguments(), [](const Expr *Argument) {
        return Argument->getType()->isIntegerType();
      });
  return TakesCount && Has({"read", "write", "send", "recv", "_user", "msgsnd",
                            "msgrcv"})
             ? CallKind::InputOutput
             : CallKind::Other;
}

} // namespace padlint
