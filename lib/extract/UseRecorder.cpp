// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/UseRecorder.h"
#include "ast/Names.h"
#include "extract/ShapeCollector.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace padlint {

std::optional<SiteId> UseRecorder::siteOf(const RecordDecl *Record) {
  if (!Record)
    return std::nullopt;
  const auto [Known, IsNew] = Sites.try_emplace(Record);
  if (IsNew && !Record->isUnion() &&
      Where.authorOf(writtenDefinition(*Record).getBraceRange().getBegin()) ==
          Authorship::User)
    Known->second = Where.siteOf(*Record);
  return Known->second;
}

void UseRecorder::addFact(const RecordDecl *Record, OrderFact Fact,
                          SourceLocation Loc) {
  if (const std::optional<SiteId> Site = siteOf(Record)) {
    Fact.Site = *Site;
    Fact.Where = Where.locate(Loc);
    Out.Facts.insert(std::move(Fact));
  }
}

void UseRecorder::freeze(const RecordDecl *Record, const Reason &Why,
                         SourceLocation Loc) {
  addFact(Record, {.Why = Why}, Loc);
}

void UseRecorder::freezeAll(QualType Type, const Reason &Why,
                            SourceLocation Loc) {
  for (const RecordDecl *Record : recordsWithin(Type))
    freeze(Record,
           Record == recordOf(Type)
               ? Why
               : Reason{Code::Inside, {qualifiedName(*recordOf(Type))}, {Why}},
           Loc);
}

void UseRecorder::pinThrough(const FieldDecl &Last, const Reason &Why,
                             SourceLocation Loc) {
  addFact(
      dyn_cast<RecordDecl>(Last.getDeclContext()),
      {.Is = OrderFact::PinsThrough, .First = nameOfField(Last), .Why = Why},
      Loc);
}

void UseRecorder::keepOrder(const FieldDecl &First, const FieldDecl &Second,
                            const Reason &Why, SourceLocation Loc) {
  addFact(First.getParent(),
          {.Is = OrderFact::Precedes,
           .First = nameOfField(First),
           .Second = nameOfField(Second),
           .Why = Why},
          Loc);
}

void UseRecorder::keepTogether(const FieldDecl &First, const FieldDecl &Last,
                               const Reason &Why, SourceLocation Loc) {
  addFact(First.getParent(),
          {.Is = OrderFact::Adjoins,
           .First = nameOfField(First),
           .Second = nameOfField(Last),
           .Why = Why},
          Loc);
}

static OrderedList::Language dialectOf(const LangOptions &Language) {
  if (Language.CPlusPlus20)
    return OrderedList::CXX20;
  if (Language.CPlusPlus)
    return Language.CPlusPlus11 ? OrderedList::CXX11 : OrderedList::CXX98;
  return Language.C99 || Language.GNUMode ? OrderedList::C99 : OrderedList::C89;
}

/// Whether \p File is included by a macro's name, which another build may set
/// to another file.
static bool isChosenByMacro(FileID File, const SourceManager &Sources) {
  const SourceLocation Name = Sources.getIncludeLoc(File);
  return Name.isValid() && !Sources.isWrittenInBuiltinFile(Name) &&
         !llvm::is_contained({'"', '<'}, *Sources.getCharacterData(
                                             Sources.getExpansionLoc(Name)));
}

std::string UseRecorder::nameSharedText(SourceLocation Loc,
                                        SourceLocation Begin) const {
  const SourceManager &Sources = Context.getSourceManager();
  if (Sources.isMacroBodyExpansion(Loc))
    return Lexer::getImmediateMacroName(Loc, Sources, Context.getLangOpts())
        .str();
  if (!Sources.isWrittenInSameFile(
          Begin, Sources.getExpansionLoc(Owner->getLocation())))
    return llvm::sys::path::filename(Sources.getFilename(Begin)).str();
  for (const Decl *Scope = Owner; isa_and_nonnull<NamedDecl>(Scope);
       Scope = dyn_cast<Decl>(Scope->getDeclContext()))
    if (!typeArguments(*Scope).empty())
      return cast<NamedDecl>(Scope)->getNameAsString();
  return "";
}

std::optional<OrderedList> UseRecorder::startList(const RecordDecl *Record,
                                                  SourceLocation Loc,
                                                  SourceLocation Begin,
                                                  SourceLocation End) {
  const std::optional<SiteId> Site = siteOf(Record);
  if (!Site)
    return std::nullopt;
  OrderedList List;
  List.Site = *Site;
  List.RecordName = qualifiedName(*Record);
  List.Dialect = dialectOf(Context.getLangOpts());
  List.Where = Where.locate(Loc);
  const SourceManager &Sources = Context.getSourceManager();
  if (Begin.isValid() && End.isValid() &&
      Sources.isWrittenInSameFile(Begin, End) && Begin <= End &&
      !Sources.isInSystemHeader(Begin) &&
      !isChosenByMacro(Sources.getFileID(Begin), Sources)) {
    List.File = Where.nameOf(Sources.getFileID(Begin));
    List.Begin = Sources.getFileOffset(Begin);
    List.End = Sources.getFileOffset(End);
    List.SharedAs = nameSharedText(Loc, Begin);
  }
  return List;
}

void UseRecorder::addOtherList(SourceLocation Loc, unsigned Skipped) {
  const SourceManager &Sources = Context.getSourceManager();
  if (Loc.isInvalid())
    return;
  Loc = Sources.getSpellingLoc(Loc).getLocWithOffset(Skipped);
  if (!OtherLists.insert(Loc).second || Sources.isInSystemHeader(Loc))
    return;
  OrderedList List;
  List.File = Where.nameOf(Sources.getFileID(Loc));
  List.Begin = Sources.getFileOffset(Loc);
  add(std::move(List));
}

void UseRecorder::finish() {
  const SourceManager &Sources = Context.getSourceManager();
  for (const unsigned Index : llvm::seq(1U, Sources.local_sloc_entry_size())) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(Index);
    if (!Entry.isExpansion() || !Entry.getExpansion().isMacroBodyExpansion())
      continue;
    const SourceLocation Body = Entry.getExpansion().getSpellingLoc();
    if (OtherLists.contains(Body) || Sources.isWrittenInScratchSpace(Body))
      continue;
    // The top bit marks the location of a macro's token.
    const FileID Expansion =
        Sources.getFileID(SourceLocation::getFromRawEncoding(
            Entry.getOffset() |
            llvm::maskLeadingOnes<SourceLocation::UIntTy>(1)));
    if (!Claimed.contains(Expansion) &&
        StringRef(Sources.getCharacterData(Body),
                  Sources.getFileIDSize(Expansion))
            .contains(','))
      addOtherList(Body);
  }
}

} // namespace padlint
