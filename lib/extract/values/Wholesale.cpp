// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/values/Wholesale.h"
#include "ast/Statements.h"
#include "ast/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace padlint {

static void exposeField(const FieldDecl &Member, ValueUse::Kind Is,
                        SourceLocation Loc, ValueRecorder &Recorder) {
  Recorder.note(Recorder.keyOf(Member), Is, Loc);
  if (!Member.getType()->isEnumeralType())
    Recorder.storeAnything(Recorder.placeOf(Member), Loc);
}

/// The enumeration whose underlying type \p Type stands for, or null.
static const ValuePlace *enumUnder(QualType Type, ValueRecorder &Recorder) {
  for (QualType Last; !Type.isNull() && Type != Last;
       Type = Type.getSingleStepDesugaredType(Recorder.context())) {
    if (const auto *Trait = dyn_cast<UnaryTransformType>(Type.getTypePtr()))
      return Recorder.placeOfEnum(Trait->getBaseType());
    Last = Type;
  }
  return nullptr;
}

void addMeasuredFields(QualType Type, ValueRecorder &Recorder) {
  if (const ValuePlace *Enum =
          Type.isNull() || !Type->isIntegerType() || Type->isEnumeralType()
              ? nullptr
              : enumUnder(Type, Recorder))
    Recorder.note(Enum->Key, ValueUse::Measured, SourceLocation());
  for (; !Type.isNull(); Type = Type->getPointeeType()) {
    const Expr *Operand = nullptr;
    if (const auto *TypeOf = Type->getAs<TypeOfExprType>())
      Operand = TypeOf->getUnderlyingExpr();
    else if (const auto *Decltype = Type->getAs<DecltypeType>())
      Operand = Decltype->getUnderlyingExpr();
    walkStatements(Operand, [&](const Stmt &S) {
      const auto *Member =
          isa<Expr>(S) ? dyn_cast_or_null<FieldDecl>(namedHolder(cast<Expr>(S)))
                       : nullptr;
      if (Member)
        Recorder.note(Recorder.keyOf(*Member), ValueUse::Measured,
                      S.getBeginLoc());
      return !Member;
    });
  }
}

/// A narrower field can bring padding, which `memcmp` would compare.
static void addByteCall(const CallExpr &Call, ValueRecorder &Recorder) {
  const unsigned Kind = Call.getDirectCallee()->getMemoryFunctionKind();
  if (Call.getNumArgs() < 2)
    return;
  bool Byte = true;
  const bool Fills =
      Kind == Builtin::BImemset &&
      (!Call.getArg(1)->EvaluateAsBooleanCondition(Byte, Recorder.context()) ||
       Byte);
  if (!Fills && Kind != Builtin::BImemcmp && Kind != Builtin::BIbcmp)
    return;
  for (const Expr *Pointer : {Call.getArg(0), Call.getArg(1)})
    if (const clang::Type *Object = Pointer->IgnoreParenCasts()
                                        ->getType()
                                        ->getPointeeOrArrayElementType())
      for (const RecordDecl *Record : recordsWithin(QualType(Object, 0)))
        for (const FieldDecl *Member : Record->fields())
          exposeField(*Member, ValueUse::AsBytes, Call.getExprLoc(), Recorder);
}

/// A pointer to an enumeration that is taken for another can store anything.
static void addPun(const CastExpr &Cast, ValueRecorder &Recorder) {
  if (!llvm::is_contained(
          {CK_BitCast, CK_LValueBitCast, CK_LValueToRValueBitCast},
          Cast.getCastKind()))
    return;
  for (const QualType Side : {Cast.getType(), Cast.getSubExpr()->getType()}) {
    ValuePlace *Enum = Recorder.placeOfEnum(
        Side->isPointerType() ? Side->getPointeeType() : Side);
    // The containers of a library only allocate and copy so.
    if (Enum &&
        Recorder.places().authorOf(Cast.getExprLoc()) <= Authorship::Macro)
      Recorder.storeAnything(Enum, Cast.getExprLoc());
  }
}

/// `scanf` takes a pointer to an enumeration with no cast.
static void addVariadicPointers(const CallExpr &Call, ValueRecorder &Recorder) {
  for (unsigned Index = Call.getDirectCallee()->getNumParams();
       Index < Call.getNumArgs(); ++Index)
    if (const QualType Type = Call.getArg(Index)->getType();
        Type->isPointerType())
      Recorder.storeAnything(Recorder.placeOfEnum(Type->getPointeeType()),
                             Call.getExprLoc());
}

static void addDeclaration(const Decl &D, ValueRecorder &Recorder) {
  if (const auto *Bindings = dyn_cast<DecompositionDecl>(&D))
    for (const RecordDecl *Record :
         recordsWithin(Bindings->getType().getNonReferenceType()))
      for (const FieldDecl *Member : Record->fields())
        exposeField(*Member, ValueUse::Addressed, D.getLocation(), Recorder);
  if (const auto *Variable = dyn_cast<VarDecl>(&D))
    addMeasuredFields(Variable->getType(), Recorder);
}

void addWholesaleUses(const Stmt &S, ValueRecorder &Recorder) {
  if (const auto *Call = dyn_cast<CallExpr>(&S);
      Call && Call->getDirectCallee()) {
    addByteCall(*Call, Recorder);
    addVariadicPointers(*Call, Recorder);
  } else if (const auto *Access = dyn_cast<MemberExpr>(&S)) {
    // Another member may have been written.
    if (const auto *Member = dyn_cast<FieldDecl>(Access->getMemberDecl());
        Member && Member->getParent()->isUnion() && Recorder.isUsers(*Member))
      Recorder.storeAnything(Recorder.placeOfEnum(Member->getType()),
                             S.getBeginLoc());
  } else if (const auto *Cast = dyn_cast<CastExpr>(&S)) {
    addPun(*Cast, Recorder);
    if (const auto *Written = dyn_cast<ExplicitCastExpr>(Cast))
      addMeasuredFields(Written->getTypeAsWritten(), Recorder);
  } else if (const auto *Offset = dyn_cast<OffsetOfExpr>(&S)) {
    for (unsigned Index = 0; Index < Offset->getNumComponents(); ++Index)
      if (const OffsetOfNode &Part = Offset->getComponent(Index);
          Part.getKind() == OffsetOfNode::Field)
        exposeField(*Part.getField(), ValueUse::Addressed, S.getBeginLoc(),
                    Recorder);
  } else if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&S)) {
    const ValuePlace *Enum = Recorder.placeOfEnum(Size->getTypeOfArgument());
    if (Enum &&
        Recorder.places().authorOf(S.getBeginLoc()) <= Authorship::Macro)
      Recorder.note(Enum->Key, ValueUse::Measured, S.getBeginLoc());
  } else if (const auto *Group = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *D : Group->decls())
      addDeclaration(*D, Recorder);
  }
}

} // namespace padlint
