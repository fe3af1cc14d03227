// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/Pointers.h"
#include "ast/Statements.h"
#include "ast/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/Builtins.h"
#include "llvm/ADT/Sequence.h"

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

bool isAddressOf(const CallExpr &Call) {
  return Call.getBuiltinCallee() == Builtin::BIaddressof ||
         Call.getBuiltinCallee() == Builtin::BI__builtin_addressof;
}

const FieldDecl *addressedField(const Expr &Pointer) {
  const Expr *Operand = beforeCasts(Pointer);
  if (const auto *Address = dyn_cast<UnaryOperator>(Operand);
      Address && Address->getOpcode() == UO_AddrOf)
    Operand = Address->getSubExpr()->IgnoreParens();
  else if (const auto *Call = dyn_cast<CallExpr>(Operand);
           Call && isAddressOf(*Call))
    Operand = Call->getArg(0)->IgnoreParenImpCasts();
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
      Fields.insert(Fields.begin(), Field);
    Object = Member->getBase()->IgnoreParenCasts();
  }
  return isa<IntegerLiteral>(Object) ? Fields
                                     : SmallVector<const FieldDecl *>();
}

SizeParts partsOfSize(const Expr &Size) {
  SizeParts Parts;
  SmallVector<const Expr *> Pending{&Size};
  llvm::SmallPtrSet<const ValueDecl *, 4> Followed;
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
        else if (const auto *Constant =
                     dyn_cast<EnumConstantDecl>(Name->getDecl());
                 Constant && Constant->getInitExpr() &&
                 Followed.insert(Constant).second)
          Pending.push_back(Constant->getInitExpr());
      } else if (const auto *Value = dyn_cast<Expr>(&S)) {
        llvm::append_range(Parts.Offsets, offsetFields(*Value));
      }
      return !isa<CallExpr>(S);
    });
  }
  return Parts;
}

std::optional<int64_t> evaluate(const Expr &Number, const ASTContext &Context) {
  Expr::EvalResult Result;
  if (Number.isValueDependent() ||
      !Number.getType()->isIntegralOrEnumerationType() ||
      !Number.EvaluateAsInt(Result, Context))
    return std::nullopt;
  return static_cast<int64_t>(
      Result.Val.getInt().extOrTrunc(64).getZExtValue());
}

std::optional<uint64_t> bytesOf(QualType Type, const ASTContext &Context) {
  if (Type.isNull() || Type->isDependentType() || Type->isIncompleteType() ||
      Type->isUndeducedType() || Type->isPlaceholderType() ||
      Type->containsErrors() || !Type->isConstantSizeType() ||
      (Type->getBaseElementTypeUnsafe()->isRecordType() && !recordOf(Type)))
    return std::nullopt;
  return Context.getTypeSizeInChars(Type).getQuantity();
}

bool isByte(QualType Type) {
  return Type->isCharType() || Type->isChar8Type() || Type->isStdByteType();
}

const RecordDecl *ownerOf(const FieldDecl &Member) {
  return dyn_cast<RecordDecl>(Member.getDeclContext());
}

bool mayRunOn(const FieldDecl &Member) {
  return (Member.getType()->isArrayType() || Member.getType()->isCharType()) &&
         ownerOf(Member) &&
         llvm::hasNItems(ownerOf(Member)->fields(), Member.getFieldIndex() + 1);
}

} // namespace padlint
