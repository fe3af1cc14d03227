// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/values/ValueRecorder.h"
#include "ast/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclObjC.h"
#include "clang/AST/ExprObjC.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

const ValueDecl *namedStorage(const Expr &E) {
  const ValueDecl *Named = nullptr;
  if (const auto *Access = dyn_cast<MemberExpr>(&E))
    Named = Access->getMemberDecl();
  else if (const auto *Name = dyn_cast<DeclRefExpr>(&E))
    Named = Name->getDecl();
  else if (const auto *Ivar = dyn_cast<ObjCIvarRefExpr>(&E))
    Named = Ivar->getDecl();
  if (const auto *Nested = dyn_cast_or_null<IndirectFieldDecl>(Named))
    return Nested->getAnonField();
  return isa_and_nonnull<FieldDecl, VarDecl>(Named) ? Named : nullptr;
}

bool ValueRecorder::isUsers(const Decl &D) const {
  return Unit.Where.authorOf(D.getLocation()) <= Authorship::Macro;
}

ValueRange ValueRecorder::limitsOf(QualType Type) const {
  if (!Type->isIntegralOrEnumerationType())
    return ValueRange::ofType(64, /*IsSigned=*/true);
  return ValueRange::ofType(context().getIntWidth(Type),
                            Type->isSignedIntegerOrEnumerationType());
}

SiteId ValueRecorder::siteOf(const FieldDecl &Member) {
  const auto *Ivar = dyn_cast<ObjCIvarDecl>(&Member);
  if (!Ivar)
    return Unit.Where.siteOf(writtenDefinition(*Member.getParent()));
  const ObjCInterfaceDecl *Class = Ivar->getContainingInterface();
  return Class && Class->hasDefinition()
             ? Unit.Where.siteOf(*Class->getDefinition())
             : 0;
}

ValueKey ValueRecorder::keyOf(const FieldDecl &Member) {
  const auto [Known, IsNew] = FieldKeys.try_emplace(&Member);
  if (IsNew && Member.getIdentifier() && isUsers(Member))
    Known->second = keyOfMember(siteOf(Member), Member.getName().str());
  return Known->second;
}

ValueKey ValueRecorder::keyOfEnum(QualType Type) {
  const auto *Enum = dyn_cast_or_null<EnumDecl>(Type->getAsTagDecl());
  return Enum && !Enum->isDependentType() && isUsers(*Enum)
             ? Unit.Keys.keyOf(*Enum)
             : 0;
}

std::set<ValueKey> ValueRecorder::enumsIn(ArrayRef<QualType> Types) {
  std::set<ValueKey> Keys;
  for (const clang::Type *Type : namedTypes(Types))
    if (const ValueKey Key = keyOfEnum({Type, 0}))
      Keys.insert(Key);
  return Keys;
}

ValuePlace &ValueRecorder::add(ValueKey Key, QualType Type, bool IsLocal) {
  ValuePlace &Place = Found[Key];
  Place.Key = Key;
  Place.Limits.add(limitsOf(Type));
  if (IsLocal)
    Locals.insert(Key);
  return Place;
}

static bool isPlainInteger(QualType Type) {
  return Type->isIntegerType() && !Type->isBooleanType() &&
         !Type->isEnumeralType() && !Type.isVolatileQualified();
}

/// A call may reach any of the overriders of a virtual function.
static bool hasOneBody(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return !Method || !Method->isVirtual();
}

ValuePlace *ValueRecorder::placeOf(const ValueDecl &Storage) {
  const QualType Type = Storage.getType();
  if (!isPlainInteger(Type))
    return nullptr;
  const auto [Known, IsNew] = ByDeclaration.try_emplace(&Storage);
  if (!IsNew || !isUsers(Storage))
    return Known->second;

  const auto *Function = dyn_cast<FunctionDecl>(Storage.getDeclContext());
  ValuePlace *Place = nullptr;
  if (const auto *Member = dyn_cast<FieldDecl>(&Storage)) {
    if (!keyOf(*Member))
      return nullptr;
    Place = &add(keyOf(*Member), Type);
    Place->Site = siteOf(*Member);
    Place->IsDefined = true;
  } else if (const auto *Parameter = dyn_cast<ParmVarDecl>(&Storage)) {
    if (!Function || !hasOneBody(*Function) || !Function->hasPrototype())
      return nullptr;
    Place = &add(stableHash(Unit.Keys.keyOf(*Function),
                            Parameter->getFunctionScopeIndex()),
                 Type);
    Place->IsDefined = Function->isDefined();
  } else {
    // The locals of one macro's expansion have one location.
    const auto &Variable = cast<VarDecl>(Storage);
    Place =
        &add(stableHash(Unit.Keys.keyOf(Storage), Storage.getNameAsString()),
             Type, Variable.hasLocalStorage());
    Place->IsDefined = Variable.hasDefinition() != VarDecl::DeclarationOnly;
  }
  return ByDeclaration[&Storage] = Place;
}

ValuePlace *ValueRecorder::placeOfResult(const FunctionDecl &Function) {
  if (!isPlainInteger(Function.getReturnType()) || !hasOneBody(Function) ||
      !isUsers(Function))
    return nullptr;
  ValuePlace &Place =
      add(stableHash(Unit.Keys.keyOf(Function), std::string("return")),
          Function.getReturnType());
  Place.IsDefined |= Function.isDefined();
  return &Place;
}

void ValueRecorder::note(ValueKey Subject, ValueUse::Kind Is,
                         SourceLocation Loc, const std::string &Symbol) {
  if (Subject && Noted.emplace(Subject, Is, Symbol).second)
    facts().Uses.insert(
        {Subject, Is, Symbol,
         Is >= ValueUse::Addressed ? Unit.Where.locate(Loc) : Location()});
}

void ValueRecorder::finish() {
  // Most locals lead to no place that another function can see.
  std::set<ValueKey> Needed;
  SmallVector<ValueKey> Pending;
  for (auto &[Key, Place] : Found) {
    if (Place.Stored.Known.contains(Place.Limits))
      Place.Stored = {Place.Limits};
    if (!Locals.contains(Key))
      Pending.push_back(Key);
  }
  while (!Pending.empty()) {
    const ValuePlace &Place = Found.at(Pending.pop_back_val());
    if (!Needed.insert(Place.Key).second)
      continue;
    llvm::append_range(Pending, Place.Stored.Copies);
    llvm::append_range(Pending, Place.Stored.Mixes);
    facts().Places.insert(Place);
  }
}

} // namespace padlint
