// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/values/Declarations.h"
#include "ast/Synchronizers.h"
#include "extract/Pointers.h"
#include "lex/RawTokens.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclObjC.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace padlint {

TextSpan spanOf(SourceRange Range, const Decl &Anchor) {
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

bool hasDirectives(const TagDecl &Definition) {
  const SourceManager &Sources = Definition.getASTContext().getSourceManager();
  const TextSpan Body = spanOf(Definition.getBraceRange(), Definition);
  if (!Body)
    return true;
  const StringRef Text =
      Sources.getBufferData(Sources.getFileID(Definition.getLocation()))
          .slice(Body.Begin, Body.End);
  return Text.contains('#') &&
         llvm::Regex("^[ \t]*#", llvm::Regex::Newline).match(Text);
}

/// Whether anything but punctuation stands between \p Member and the
/// declarations beside it. That is a directive or a macro, or a declaration
/// that one makes.
static bool mayGetNeighbours(const FieldDecl &Member) {
  const RecordDecl *Owner = ownerOf(Member);
  const TextSpan Own = spanOf(Member.getSourceRange(), Member);
  TextSpan Gap = Owner ? spanOf(Owner->getBraceRange(), Member) : TextSpan();
  if (!Own || !Gap)
    return true;
  for (const Decl *Other : Owner->decls()) {
    const TextSpan Span = spanOf(Other->getSourceRange(), Member);
    if (Span && Other != &Member && !Other->isImplicit() && Span.End < Own.End)
      Gap.Begin = std::max(Gap.Begin, Span.End);
    else if (Span && Other != &Member && !Other->isImplicit())
      Gap.End = std::min(Gap.End, Span.Begin);
  }
  const SourceManager &Sources = Member.getASTContext().getSourceManager();
  RawTokens Tokens(
      Sources.getBufferData(Sources.getFileID(Member.getLocation())),
      Gap.Begin);
  for (RawToken Token = Tokens.next(); Token && Token.Begin < Gap.End;
       Token = Tokens.next())
    if ((Token.isWord() || Token.isDirective()) &&
        (Token.Begin < Own.Begin || Token.Begin >= Own.End))
      return true;
  return false;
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

void addField(const FieldDecl &Member, ValueRecorder &Recorder) {
  FieldTraits Traits{Recorder.keyOf(Member)};
  if (!Traits.Key)
    return;
  const QualType Type = Member.getType();
  const ASTContext &Context = Recorder.context();
  const LangOptions &Language = Context.getLangOpts();
  Traits.EnumKey = Recorder.keyOfEnum(Type);
  Traits.Enums = Recorder.enumsIn(Type);
  if (Type->isBooleanType())
    Traits.Is = FieldTraits::Bool;
  else if (Traits.EnumKey)
    Traits.Is = FieldTraits::Enum;
  else if (Recorder.placeOf(Member))
    Traits.Is = FieldTraits::Integer;
  Traits.Readers = {.C = !Language.CPlusPlus,
                    .C89 = !Language.CPlusPlus && !Language.C99,
                    .CXX = Language.CPlusPlus != 0,
                    .SpellsBool = Language.C23 != 0};
  Traits.WarnsOfConversion = !Context.getDiagnostics().isIgnored(
      diag::warn_impcast_integer_precision, Member.getLocation());

  const CXXRecordDecl *Class =
      Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  Traits.IsSigned = Type->isSignedIntegerOrEnumerationType();
  Traits.IsFixed = Type.isVolatileQualified() || isSynchronizer(Type) ||
                   Member.hasAttr<AlignedAttr>() || dependsOnTemplate(Member);
  Traits.IsWanted = Type.isDestructedType() || Member.hasAttr<UnusedAttr>() ||
                    (Class && Class->hasDefinition() && !Class->isTrivial());
  Traits.IsAmongBranches = Traits.EnumKey && mayGetNeighbours(Member);
  // A new underlying type may change the sign of a bit-field.
  if (Member.isBitField())
    Recorder.note(Traits.EnumKey, ValueUse::Typed, Member.getLocation());
  Traits.HasDefault = Member.hasInClassInitializer();
  if (Traits.Is != FieldTraits::Other) {
    const auto &Owner = *cast<Decl>(Member.getDeclContext());
    Traits.NameText = spanOf(Member.getLocation(), Owner);
    if (Traits.Is == FieldTraits::Integer && !sharesType(Member))
      Traits.TypeText = spanOf(
          {Member.getTypeSpecStartLoc(), Member.getTypeSpecEndLoc()}, Owner);
  }
  Recorder.facts().Fields.insert(std::move(Traits));
}

} // namespace padlint
