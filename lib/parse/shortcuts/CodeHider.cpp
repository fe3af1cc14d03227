// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/shortcuts/CodeHider.h"
#include "ast/ParseErrors.h"
#include "ast/Walk.h"
#include "lex/RawTokens.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace padlint {

namespace vfs = llvm::vfs;

class CodeHider::View final : public vfs::ProxyFileSystem {
public:
  View(padlint::FileSystem Files, CodeHider &Hider)
      : ProxyFileSystem(std::move(Files)), Hider(Hider) {}

  llvm::ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto File = ProxyFileSystem::openFileForRead(Path);
    if (!File)
      return File;
    return std::make_unique<ThinFile>(std::move(*File), Hider);
  }

private:
  class ThinFile final : public vfs::File {
  public:
    ThinFile(std::unique_ptr<vfs::File> Whole, CodeHider &Hider)
        : Whole(std::move(Whole)), Hider(Hider) {}

    llvm::ErrorOr<vfs::Status> status() override { return Whole->status(); }
    std::error_code close() override { return Whole->close(); }
    llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
    getBuffer(const Twine &Name, int64_t Size, bool, bool IsVolatile) override {
      auto Buffer = Whole->getBuffer(
          Name, Size, /*RequiresNullTerminator=*/true, IsVolatile);
      if (!Buffer)
        return Buffer;
      return llvm::MemoryBuffer::getMemBuffer(
          Hider.thin((*Buffer)->getBuffer()), Name.str());
    }

  private:
    std::unique_ptr<vfs::File> Whole;
    CodeHider &Hider;
  };

  CodeHider &Hider;
};

void CodeHider::readWords(Code &Into, StringRef Text) {
  llvm::SmallSetVector<Word *, 32> Head;
  llvm::SmallSetVector<Word *, 32> Body;
  RawTokens Tokens(Text, Into.Begin);
  bool IsInBody = false;
  for (RawToken Token = Tokens.next(); Token && Token.Begin < Into.End;
       Token = Tokens.next()) {
    IsInBody |= Token.is(tok::l_brace);
    if (Token.isWord())
      (IsInBody ? Body : Head).insert(&intern(Token.Text));
  }
  Into.HeadSize = Head.size();
  Head.insert(Body.begin(), Body.end());
  Into.Words.assign(Head.begin(), Head.end());
}

StringRef CodeHider::thin(StringRef Text) {
  const auto [Known, IsNew] = Sources.try_emplace(llvm::xxh3_64bits(Text));
  Source &File = Known->second;
  if (IsNew) {
    File.Text = Text.str();
    HeldBytes += Text.size();
    Code *Before = nullptr;
    for (const Stretch &Cut : cutIntoStretches(Text)) {
      Code &Each = File.Stretches.try_emplace(Cut.End, Cut).first->second;
      if (Cut.IsTable) {
        readWords(*Before, Text);
        readWords(Each, Text);
        Each.Declared.assign(Before->Words.begin(), Before->Words.end());
        Each.State = Code::Hideable;
      }
      Before = &Each;
    }
  }
  for (Code &Each : llvm::make_second_range(File.Stretches)) {
    const bool Hides =
        Each.State == Code::Hideable &&
        llvm::none_of(Each.Declared, [&](const Word *Name) {
          return Name->second.IsWanted ||
                 (!Each.IsTable && Name->second.InMainFileOf == Parse);
        });
    if (std::exchange(Each.IsHidden, Hides) != Hides)
      llvm::transform(
          Text.slice(Each.Begin, Each.End), &File.Text[Each.Begin],
          [&](char C) { return Hides && C != '\n' && C != '\r' ? ' ' : C; });
  }
  Opened[File.Text.data()] = &File;
  return File.Text;
}

FileSystem CodeHider::hideIn(const FileSystem &Files, StringRef MainText) {
  constexpr size_t MostHeldBytes = 64 << 20;
  if (HeldBytes > MostHeldBytes)
    *this = CodeHider();
  // A main file is seldom read again.
  const uint64_t Last = std::exchange(MainHash, llvm::xxh3_64bits(MainText));
  if (const auto Done = Sources.find(Last);
      Last != MainHash && Done != Sources.end()) {
    HeldBytes -= Done->second.Text.size();
    Sources.erase(Done);
  }
  ++Parse;
  Opened.clear();
  RawTokens Tokens(MainText, 0);
  while (const RawToken Token = Tokens.next())
    if (const auto Known =
            Token.isWord() ? Words.find(Token.Text) : Words.end();
        Known != Words.end())
      Known->second.InMainFileOf = Parse;
  return llvm::makeIntrusiveRefCnt<View>(Files, *this);
}

/// A list of macro uses may make functions at file scope, and fields where it
/// is included in a record.
class CodeHider::Watcher final : public PPCallbacks {
public:
  Watcher(const SourceManager &Sources, CodeHider &Hider)
      : Sources(Sources), Hider(Hider) {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Why,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (Why != LexedFileChangeReason::EnterFile || !Hider.Depth)
      return;
    if (Source *Nested =
            Hider.Opened.lookup(Sources.getBufferData(File).data()))
      for (Code &Each : llvm::make_second_range(Nested->Stretches))
        Each.State = Code::Needed;
  }

private:
  const SourceManager &Sources;
  CodeHider &Hider;
};

void CodeHider::watch(Preprocessor &Macros) {
  Depth = 0;
  Macros.setTokenWatcher([this](const Token &Next) {
    Depth += Next.isOneOf(tok::l_brace, tok::l_paren, tok::l_square) -
             Next.isOneOf(tok::r_brace, tok::r_paren, tok::r_square);
  });
  Macros.addPPCallbacks(
      std::make_unique<Watcher>(Macros.getSourceManager(), *this));
}

/// Whether leaving out \p D would lose nothing but its name.
static bool isMereFunction(const Decl &D) {
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  return Function && D.getLexicalDeclContext()->isTranslationUnit() &&
         Function->hasWrittenPrototype() &&
         !Function->doesThisDeclarationHaveABody();
}

/// Joins the stretches that \p D lies in, and notes what they hold.
void CodeHider::noteDeclaration(const Decl &D) {
  // A function's type may be the first to name a tag.
  const auto *Tag = dyn_cast<TagDecl>(&D);
  if (D.isImplicit() || isa<EmptyDecl, TranslationUnitDecl>(D) ||
      (Tag && !Tag->isCompleteDefinition() && !Tag->isFreeStanding()))
    return;
  const SourceManager &Files = D.getASTContext().getSourceManager();
  const CharSourceRange Range = Files.getExpansionRange(D.getSourceRange());
  const auto [Id, Begin] = Files.getDecomposedLoc(Range.getBegin());
  const auto [LastId, End] = Files.getDecomposedLoc(Range.getEnd());
  Source *File = Id.isInvalid() || Id == Files.getMainFileID()
                     ? nullptr
                     : Opened.lookup(Files.getBufferData(Id).data());
  if (!File)
    return;
  auto First = File->Stretches.upper_bound(Begin);
  const auto Last = LastId == Id ? File->Stretches.upper_bound(End) : First;
  if (Last == File->Stretches.end() || Last->first < First->first)
    return;
  Code &Whole = Last->second;
  // A macro's use that declares nothing is an attribute of what follows.
  while (First != File->Stretches.begin() &&
         std::prev(First)->second.IsMacroUse &&
         std::prev(First)->second.State == Code::Unknown)
    --First;
  if (!isMereFunction(D) || LastId != Id || Whole.HasDirective)
    Whole.State = Code::Needed;
  while (First != Last) {
    const Code &Part = std::prev(Last)->second;
    if (Part.State != Code::Unknown || Part.HasDirective ||
        Whole.FollowsDirective) {
      for (auto &Each : llvm::make_range(First, std::next(Last)))
        Each.second.State = Code::Needed;
      return;
    }
    Whole.Begin = Part.Begin;
    Whole.FollowsDirective = Part.FollowsDirective;
    if (std::prev(Last) == First)
      First = Last;
    File->Stretches.erase(std::prev(Last));
  }
  if (Whole.State == Code::Needed || Whole.State == Code::Hideable)
    return;
  if (std::exchange(Whole.State, Code::Unvetted) == Code::Unknown)
    readWords(Whole, File->Text);
  Whole.Declared.push_back(&intern(cast<FunctionDecl>(D).getName()));
}

MacroHazards::Expansion CodeHider::expand(const Code &Each,
                                          MacroHazards &Hazards) const {
  MacroHazards::Expansion All;
  for (const auto [Index, Name] : llvm::enumerate(Each.Words)) {
    WordState &Known = Name->second;
    if (std::exchange(Known.AskedOf, Parse) != Parse)
      Known.Expands = Hazards.of(Hazards.find(Name->first()));
    All.Hazards |= Known.Expands.Hazards;
    All.Fingerprint += Index < Each.HeadSize ? Known.Expands.Fingerprint : 0;
  }
  return All;
}

bool CodeHider::wasMissed(Code &Hidden, MacroHazards &Hazards) const {
  constexpr unsigned MostSurprises = 3;
  const auto [Found, Fingerprint] = expand(Hidden, Hazards);
  if (Found & MacroHazards::Matters)
    Hidden.State = Code::Needed;
  else if (Hidden.State == Code::Hideable && !Hidden.IsTable &&
           !llvm::is_contained(Hidden.Fingerprints, Fingerprint))
    Hidden.State =
        ++Hidden.Surprises > MostSurprises ? Code::Needed : Code::Unknown;
  Hazards.noteSkipped(
      Found & MacroHazards::Pastes
          ? llvm::map_to_vector(Hidden.Words, std::mem_fn(&Word::getKey))
          : SmallVector<StringRef>(),
      Found);
  return Hidden.State != Code::Hideable ||
         llvm::any_of(Hidden.Declared,
                      [](const Word *Name) { return Name->second.IsWanted; });
}

/// Whether the parse that has \p D must see all declarations of its name. It is
/// no error in C if it does not: an undeclared function returns `int`, and an
/// array without a size can be the type of a flexible member.
static bool needsRedeclarations(const Decl &D) {
  if (const auto *Array = dyn_cast<VarDecl>(&D))
    return Array->getType()->isArrayType() && D.isReferenced() &&
           !Array->getAnyInitializer();
  // A header is public if it declares a function that a library defines.
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  return Function && (D.isReferenced() ||
                      (Function->isFirstDecl() && Function->isGlobal() &&
                       Function->isThisDeclarationADefinition()));
}

CodeHider::Lesson CodeHider::learn(const ParseErrors &Errors,
                                   const ASTContext &Context,
                                   MacroHazards &Hazards) {
  for (const ParseError &E : Errors.all())
    intern(StringRef(E.Message).split('\'').second.split('\'').first)
        .second.IsWanted = true;
  bool GuessedType = false;
  std::vector<const Decl *> Declarations;
  walkDeclarations(Context, /*SystemHeaders=*/true, [&](const Decl &D) {
    Declarations.push_back(&D);
    if (!needsRedeclarations(D))
      return;
    intern(cast<NamedDecl>(D).getName()).second.IsWanted = true;
    GuessedType |= D.isImplicit() && D.getAsFunction() &&
                   !D.getAsFunction()->getBuiltinID();
  });

  bool Missed = false;
  for (Source *File : llvm::make_second_range(Opened))
    for (Code &Each : llvm::make_second_range(File->Stretches))
      Missed |= Each.IsHidden && wasMissed(Each, Hazards);
  if (Missed)
    return ShowsMore;
  if (GuessedType || !Errors.all().empty())
    return GuessedType ? CannotTell : NothingMissed;

  for (const Decl *D : Declarations)
    noteDeclaration(*D);
  for (Source *File : llvm::make_second_range(Opened)) {
    for (Code &Each : llvm::make_second_range(File->Stretches)) {
      if (Each.State != Code::Unvetted)
        continue;
      const auto [Found, Fingerprint] = expand(Each, Hazards);
      Each.Fingerprints.push_back(Fingerprint);
      Each.State =
          Found & MacroHazards::Matters ? Code::Needed : Code::Hideable;
    }
  }
  return NothingMissed;
}

} // namespace padlint
