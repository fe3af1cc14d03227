// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/values/Declarations.h"
#include "ast/Synchronizers.h"
#include "extract/values/Wholesale.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclObjC.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace padlint {

/// The text of the tokens \p Range, if they are written in the file of \p
/// Anchor.
static TextSpan spanOf(SourceRange Range, const Decl &Anchor) {
  const ASTContext &Context = Anchor.getASTContext();
  const SourceManager &Sources = Context.getSourceManager();
  if (!Range.isValid() || !Range.getBegin().isFileID() ||
      !Range.getEnd().isFileID() || !Anchor.getLocation().isFileID() ||
      !Sources.isWrittenInSameFile(Range.getBegin(), Anchor.getLocation()))
    return {};
  return {Sources.getFileOffset(Range.getBegin()),
          Sources.getFileOffset(Range.getEnd()) +
              Lexer::MeasureTokenLength(Range.getEnd(), Sources,
                                        Context.getLangOpts())};
}

static bool sharesType(const FieldDecl &Member) {
  return llvm::any_of(Member.getDeclContext()->decls(), [&](const Decl *Other) {
    return Other != &Member && isa<FieldDecl>(Other) &&
           Other->getBeginLoc() == Member.getBeginLoc();
  });
}

static bool dependsOnTemplate(const FieldDecl &Member) {
  return !isa<ObjCIvarDecl>(Member) &&
         llvm::any_of(writtenDefinition(*Member.getParent()).fields(),
                      [&](const FieldDecl *Written) {
                        return Written->getLocation() == Member.getLocation() &&
                               Written->getType()->isDependentType();
                      });
}

void addField(const FieldDecl &Member, ValueRecorder &Recorder,
              ValueFacts &Into) {
  FieldTraits Traits;
  Traits.Key = Recorder.keyOf(Member);
  if (!Traits.Key)
    return;
  const QualType Type = Member.getType();
  const LangOptions &Language = Recorder.context().getLangOpts();
  addMeasuredFields(Type, Recorder);
  if (Type->isBooleanType()) {
    Traits.Is = FieldTraits::Bool;
  } else if (const ValuePlace *Place = Recorder.placeOf(Member)) {
    Traits.Is =
        Type->isEnumeralType() ? FieldTraits::Enum : FieldTraits::Integer;
    Traits.EnumKey = Type->isEnumeralType() ? Place->Key : 0;
  } else if (const ValuePlace *Element = Recorder.placeOfEnum(
                 Recorder.context().getBaseElementType(Type))) {
    Traits.EnumKey = Element->Key;
  }

  const CXXRecordDecl *Class =
      Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  Traits.IsSigned = Type->isSignedIntegerOrEnumerationType();
  Traits.IsFixed = Type.isVolatileQualified() || isSynchronizer(Type) ||
                   Member.hasAttr<AlignedAttr>() || dependsOnTemplate(Member);
  Traits.IsWanted = Type.isDestructedType() || Member.hasAttr<UnusedAttr>() ||
                    (Class && Class->hasDefinition() && !Class->isTrivial());
  Traits.BarsBitField = Member.hasInClassInitializer() && !Language.CPlusPlus20;
  if (Traits.Is != FieldTraits::Other) {
    const auto &Holder = *cast<Decl>(Member.getDeclContext());
    Traits.NameText = spanOf(Member.getLocation(), Holder);
    if (Traits.Is == FieldTraits::Integer && !sharesType(Member))
      Traits.TypeText = spanOf(
          {Member.getTypeSpecStartLoc(), Member.getTypeSpecEndLoc()}, Holder);
  }
  Into.Fields.insert(Traits);
}

void addEnum(const EnumDecl &Definition, ValueRecorder &Recorder,
             ValueFacts &Into) {
  const ASTContext &Context = Recorder.context();
  ValuePlace *Place = Recorder.placeOfEnum(
      Context.getTypeDeclType(cast<TypeDecl>(&Definition)));
  if (!Place)
    return;
  const NamedDecl *Named = Definition.getTypedefNameForAnonDecl();
  EnumTraits Traits{Place->Key,
                    (Named ? Named : &Definition)->getNameAsString(),
                    Recorder.places().locate(Definition.getLocation()),
                    {},
                    {}};
  for (const EnumConstantDecl *Constant : Definition.enumerators()) {
    const llvm::APSInt Number = Constant->getInitVal();
    Traits.Enumerators.add(
        Number.isRepresentableByInt64()
            ? ValueRange{Number.getExtValue(), Number.getExtValue()}
            : Place->Limits);
  }
  // Without enumerators it is an integer with a type of its own.
  if (Definition.enumerators().empty())
    Traits.Enumerators = Place->Limits;

  // An opaque declaration would have to name the same type.
  const TextSpan Name = spanOf(Definition.getLocation(), Definition);
  const TextSpan Base = spanOf(Definition.getIntegerTypeRange(), Definition);
  if (Context.getLangOpts().CPlusPlus11 && !Definition.getPreviousDecl() &&
      !Definition.getMemberSpecializationInfo() && Name &&
      (Base || !Definition.getIntegerTypeSourceInfo()))
    Traits.BaseText = {Name.End, std::max(Name.End, Base.End)};

  const TextSpan Body = spanOf(Definition.getBraceRange(), Definition);
  Place->IsDefined = Place->IsAssigned = true;
  Place->Stored.Known.add(Traits.Enumerators);
  Place->Unparsed = {Traits.Name, Traits.Where.File, "", Body.Begin, Body.End};
  Into.Enums.insert(std::move(Traits));
}

} // namespace padlint
