// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "uses/Overlays.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace padlint {

static const FieldDecl *firstFieldOf(QualType Type) {
  const RecordDecl *Record = recordOf(Type);
  return Record && !Record->field_empty() ? *Record->field_begin() : nullptr;
}

/// Whether code could read an \p A as a \p B and get a sensible value.
static bool areAlike(QualType A, QualType B, const ASTContext &Context) {
  if (Context.hasSameUnqualifiedType(A, B) ||
      (A->hasPointerRepresentation() && B->hasPointerRepresentation()))
    return true;
  if (A->isArrayType() && B->isArrayType())
    return areAlike(Context.getBaseElementType(A),
                    Context.getBaseElementType(B), Context);
  return A->isIntegralOrEnumerationType() && B->isIntegralOrEnumerationType() &&
         !A->isIncompleteType() && !B->isIncompleteType() &&
         Context.getTypeSize(A) == Context.getTypeSize(B);
}

/// If an \p Outer starts with an \p Inner, at any depth, keeps it so.
static bool pinLeadingMember(QualType Outer, QualType Inner, const Twine &How,
                             SourceLocation Loc, UseRecorder &Uses) {
  const RecordDecl *Record = recordOf(Outer);
  if (!Record)
    return false;
  const ASTContext &Context = Uses.context();
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (areAlike(Base.getType(), Inner, Context) ||
          pinLeadingMember(Base.getType(), Inner, How, Loc, Uses))
        return true;
  for (const FieldDecl *Member : Record->fields()) {
    if (areAlike(Context.getBaseElementType(Member->getType()), Inner,
                 Context) ||
        pinLeadingMember(Member->getType(), Inner, How, Loc, Uses)) {
      Uses.pinThrough(*Member, How + " and its first member", Loc);
      return true;
    }
    if (!Record->isUnion())
      break;
  }
  return false;
}

static bool pinSharedFront(QualType A, QualType B, const Twine &How,
                           SourceLocation Loc, UseRecorder &Uses) {
  if (pinLeadingMember(A, B, How, Loc, Uses) ||
      pinLeadingMember(B, A, How, Loc, Uses))
    return true;
  const RecordDecl *Left = recordOf(A);
  const RecordDecl *Right = recordOf(B);
  if (!Left || !Right)
    return false;
  if (Left->isUnion() || Right->isUnion()) {
    const bool IsLeft = Left->isUnion();
    return llvm::count_if(
               (IsLeft ? Left : Right)->fields(), [&](const FieldDecl *Member) {
                 return pinSharedFront(Member->getType(), IsLeft ? B : A, How,
                                       Loc, Uses);
               }) > 0;
  }

  std::optional<std::pair<const FieldDecl *, const FieldDecl *>> Last;
  for (const auto &[Mine, Theirs] :
       llvm::zip(Left->fields(), Right->fields())) {
    const bool IsSame =
        areAlike(Mine->getType(), Theirs->getType(), Uses.context());
    if (IsSame ||
        pinSharedFront(Mine->getType(), Theirs->getType(), How, Loc, Uses))
      Last = {Mine, Theirs};
    else
      break;
  }
  if (Last)
    for (const FieldDecl *Member : {Last->first, Last->second})
      Uses.pinThrough(*Member,
                      How + " and a record with the same leading fields", Loc);
  return Last.has_value();
}

void noteOverlay(QualType A, QualType B, const Twine &How, SourceLocation Loc,
                 UseRecorder &Uses) {
  const ASTContext &Context = Uses.context();
  if (A->isDependentType() || B->isDependentType())
    return;
  A = Context.getBaseElementType(A);
  B = Context.getBaseElementType(B);
  if ((!recordOf(A) && !recordOf(B)) || Context.hasSameUnqualifiedType(A, B))
    return;
  // An opaque handle has no fields to read, here at least.
  auto IsOpaque = [](QualType Type) {
    return Type->isIncompleteType() || Type->isFunctionType() ||
           (recordOf(Type) && recordOf(Type)->field_empty());
  };
  if (IsOpaque(A) || IsOpaque(B)) {
    for (const QualType Type : {A, B})
      pinFirstFields(Type, How + " and an opaque type", Loc, Uses);
    return;
  }
  if (pinSharedFront(A, B, How, Loc, Uses))
    return;
  Uses.freezeAll(A, How + " and '" + B.getUnqualifiedType().getAsString() + "'",
                 Loc);
  Uses.freezeAll(B, How + " and '" + A.getUnqualifiedType().getAsString() + "'",
                 Loc);
}

static bool viewsBytesOf(QualType View, QualType Record,
                         const ASTContext &Context) {
  if (View->isArrayType())
    return Context.getBaseElementType(View)->isArithmeticType();
  return View->isIntegerType() && !View->isIncompleteType() &&
         Context.getTypeSize(View) >= Context.getTypeSize(Record);
}

void noteUnion(const RecordDecl &Union, UseRecorder &Uses) {
  for (const FieldDecl *Member : Union.fields()) {
    if (!recordOf(Member->getType()))
      continue;
    for (const FieldDecl *Other : Union.fields()) {
      if (viewsBytesOf(Other->getType(), Member->getType(), Uses.context()))
        Uses.freezeAll(Member->getType(),
                       "a union lays it over '" + Other->getName() + "'",
                       Other->getLocation());
      else if (!Uses.context().hasSameUnqualifiedType(Member->getType(),
                                                      Other->getType()))
        pinSharedFront(Member->getType(), Other->getType(), "a union holds it",
                       Member->getLocation(), Uses);
    }
  }
}

void pinFirstFields(QualType Type, const Twine &Reason, SourceLocation Loc,
                    UseRecorder &Uses) {
  for (const FieldDecl *First = firstFieldOf(Type); First;
       First = firstFieldOf(First->getType()))
    Uses.pinThrough(*First, Reason, Loc);
}

} // namespace padlint
