// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/values/ValueRecorder.h"
#include "ast/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclObjC.h"
#include "clang/AST/ExprObjC.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

const ValueDecl *namedHolder(const Expr &E) {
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
  return Where.authorOf(D.getLocation()) <= Authorship::Macro;
}

ValueRange ValueRecorder::limitsOf(QualType Type) const {
  if (!Type->isIntegralOrEnumerationType())
    return ValueRange::ofType(64, /*IsSigned=*/true);
  return ValueRange::ofType(Context.getIntWidth(Type),
                            Type->isSignedIntegerOrEnumerationType());
}

SiteId ValueRecorder::siteOf(const FieldDecl &Member) {
  const auto *Ivar = dyn_cast<ObjCIvarDecl>(&Member);
  if (!Ivar)
    return Where.siteOf(writtenDefinition(*Member.getParent()));
  const ObjCInterfaceDecl *Class = Ivar->getContainingInterface();
  return Class && Class->hasDefinition() ? Where.siteOf(*Class->getDefinition())
                                         : 0;
}

ValueKey ValueRecorder::keyOf(const FieldDecl &Member) {
  const auto [Known, IsNew] = FieldKeys.try_emplace(&Member);
  if (IsNew && Member.getIdentifier() && isUsers(Member))
    Known->second = keyOfMember(siteOf(Member), Member.getName().str());
  return Known->second;
}

ValuePlace &ValueRecorder::add(ValueKey Key, QualType Type) {
  ValuePlace &Place = Found[Key];
  Place.Key = Key;
  Place.Limits.add(limitsOf(Type));
  return Place;
}

void ValueRecorder::describeLocal(const FunctionDecl &Function, StringRef Name,
                                  ValuePlace &Into) {
  const SourceManager &Sources = Context.getSourceManager();
  const FunctionDecl *Definition = Function.getDefinition();
  if (!Definition)
    return;
  const auto [File, Begin] =
      Sources.getDecomposedExpansionLoc(Definition->getBeginLoc());
  Into.IsDefined = !Definition->isWeak();
  Into.Unparsed = {
      "", Where.nameOf(File), Name.str(), Begin,
      Sources.getDecomposedExpansionLoc(Definition->getEndLoc()).second};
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

/// Whether a header offers \p Name to programs that are out of sight.
static bool isOffered(const NamedDecl &Name) {
  return Name.isExternallyVisible() &&
         !Name.getASTContext().getSourceManager().isInMainFile(
             Name.getCanonicalDecl()->getLocation());
}

ValuePlace *ValueRecorder::placeOf(const ValueDecl &Holder) {
  if (Holder.getType()->isEnumeralType())
    return placeOfEnum(Holder.getType());
  const auto [Known, IsNew] = ByDeclaration.try_emplace(&Holder);
  if (!IsNew || !isPlainInteger(Holder.getType()) || !isUsers(Holder))
    return Known->second;

  const auto *Function = dyn_cast<FunctionDecl>(Holder.getDeclContext());
  ValuePlace *Place = nullptr;
  if (const auto *Member = dyn_cast<FieldDecl>(&Holder)) {
    if (!keyOf(*Member))
      return nullptr;
    Place = &add(keyOf(*Member), Holder.getType());
    Place->Site = siteOf(*Member);
    Place->IsDefined = true;
    Place->Unparsed = {Member->getName().str(),
                       Where.locate(Member->getLocation()).File};
  } else if (const auto *Parameter = dyn_cast<ParmVarDecl>(&Holder)) {
    if (!Function || !hasOneBody(*Function) || !Function->hasPrototype())
      return nullptr;
    const unsigned Index = Parameter->getFunctionScopeIndex();
    Place = &add(stableHash(Keys.keyOf(*Function), Index), Holder.getType());
    if (const FunctionDecl *Definition = Function->getDefinition();
        Definition && Index < Definition->getNumParams()) {
      describeLocal(*Function, Definition->getParamDecl(Index)->getName(),
                    *Place);
      Place->Unparsed.Name = Function->getNameAsString();
    }
    Place->IsExternal = isOffered(*Function);
  } else if (const auto &Variable = cast<VarDecl>(Holder);
             Function && Variable.isLocalVarDecl() &&
             !Variable.hasExternalStorage() &&
             !Variable.isExceptionVariable()) {
    // The locals of one macro's expansion have one location.
    Place = &add(stableHash(Keys.keyOf(Holder), Holder.getName().str()),
                 Holder.getType());
    describeLocal(*Function, Holder.getName(), *Place);
  } else if (Variable.isFileVarDecl()) {
    Place = &add(Keys.keyOf(Holder), Holder.getType());
    Place->IsDefined = Variable.hasDefinition() != VarDecl::DeclarationOnly;
    Place->IsExternal =
        isOffered(Variable) && !Holder.getType().isConstQualified();
    Place->Unparsed = {
        Holder.getName().str(),
        Where.locate(Variable.getFirstDecl()->getLocation()).File};
  }
  return ByDeclaration[&Holder] = Place;
}

ValuePlace *ValueRecorder::placeOfEnum(QualType Type) {
  const auto *Enum = dyn_cast_or_null<EnumDecl>(Type->getAsTagDecl());
  if (!Enum || !Enum->isComplete() || Enum->isDependentType() ||
      !isUsers(*Enum))
    return nullptr;
  ValuePlace *&Place = ByDeclaration[Enum];
  if (!Place)
    Place = &add(Keys.keyOf(*Enum), Type);
  return Place;
}

ValuePlace *ValueRecorder::placeOfResult(const FunctionDecl &Function) {
  if (!isPlainInteger(Function.getReturnType()) || !hasOneBody(Function) ||
      !isUsers(Function))
    return nullptr;
  ValuePlace &Place =
      add(stableHash(Keys.keyOf(Function), std::string("return")),
          Function.getReturnType());
  // Text that was not parsed may return anything, or change what is returned.
  if (!Place.IsDefined)
    describeLocal(Function, "return", Place);
  return &Place;
}

void ValueRecorder::store(ValuePlace *Place, const Values &Given,
                          SourceLocation Loc) {
  if (!Place)
    return;
  Place->IsAssigned = true;
  Place->Stored.add(Given);
  if (Given.Known.bits() >= std::min(Place->Limits.bits(), 31U))
    note(Place->Key, ValueUse::Computed, Loc);
}

void ValueRecorder::storeAnything(ValuePlace *Place, SourceLocation Loc) {
  if (Place)
    store(Place, {Place->Limits}, Loc);
}

void ValueRecorder::note(ValueKey Subject, ValueUse::Kind Is,
                         SourceLocation Loc, ValueKey Function) {
  if (Subject && Noted.emplace(Subject, Is, Function).second)
    Out.Uses.insert(
        {Subject, Is, Function,
         Is >= ValueUse::Addressed ? Where.locate(Loc) : Location()});
}

void ValueRecorder::finish() {
  // Most locals lead to no place that another function can see.
  std::set<ValueKey> Needed;
  SmallVector<ValueKey> Pending;
  for (auto &[Key, Place] : Found) {
    if (Place.Stored.Known.contains(Place.Limits))
      Place.Stored = {Place.Limits};
    if (Place.Site || !Place.Unparsed.Name.empty() || !Place.Unparsed.End ||
        Place.Unparsed.LocalName == "return")
      Pending.push_back(Key);
  }
  while (!Pending.empty()) {
    const ValuePlace &Place = Found.at(Pending.pop_back_val());
    if (!Needed.insert(Place.Key).second)
      continue;
    llvm::append_range(Pending, Place.Stored.Copies);
    llvm::append_range(Pending, Place.Stored.Mixes);
    Out.Places.insert(Place);
  }
  std::erase_if(Out.Uses, [&](const ValueUse &Use) {
    return Use.Is == ValueUse::Computed && !Needed.contains(Use.Subject);
  });
}

} // namespace padlint
