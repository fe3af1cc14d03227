// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/shortcuts/CodeHider.h"
#include "ast/ParseErrors.h"
#include "ast/Walk.h"
#include "lex/DefinitionDetector.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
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

bool CodeHider::isWanted(const Code &Each) const {
  return llvm::any_of(Each.Declared, [&](const Word *Name) {
    return Name->second.IsWanted ||
           (!Each.IsTable && Name->second.NamedBy == MainHash);
  });
}

void CodeHider::readWords(Code &Into, StringRef Text) {
  llvm::SmallSetVector<Word *, 32> Head;
  llvm::SmallSetVector<Word *, 32> Body;
  RawTokens Tokens(Text, Into.Begin);
  DefinitionDetector Detector;
  bool IsInBody = false;
  for (RawToken Token = Tokens.next(); Token && Token.Begin < Into.End;
       Token = Tokens.next()) {
    // A macro may drop its argument in one file, and keep it in the next.
    if (Into.State == Code::Unvetted && Detector.seesWritten(Token))
      Into.State = Code::Needed;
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
  // A copy of the file may be in use already.
  if (!Opened.try_emplace(File.Text.data(), &File).second)
    return File.Text;
  for (Code &Each : llvm::make_second_range(File.Stretches)) {
    const bool Hides = Each.State == Code::Hideable && !isWanted(Each);
    if (std::exchange(Each.IsHidden, Hides) != Hides)
      llvm::transform(
          Text.slice(Each.Begin, Each.End), &File.Text[Each.Begin],
          [&](char C) { return Hides && C != '\n' && C != '\r' ? ' ' : C; });
  }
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
      Known->second.NamedBy = MainHash;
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
    if (Why != LexedFileChangeReason::EnterFile || !Hider.IsInDeclaration)
      return;
    if (Source *Nested =
            Hider.Opened.lookup(Sources.getBufferData(File).begin()))
      for (Code &Each : llvm::make_second_range(Nested->Stretches))
        Each.State = Code::Needed;
  }

private:
  const SourceManager &Sources;
  CodeHider &Hider;
};

void CodeHider::watch(Preprocessor &Macros) {
  Depth = 0;
  IsInDeclaration = false;
  Macros.setTokenWatcher([this](const Token &Next) {
    Depth += Next.isOneOf(tok::l_brace, tok::l_paren, tok::l_square) -
             Next.isOneOf(tok::r_brace, tok::r_paren, tok::r_square);
    if (!Next.isAnnotation())
      IsInDeclaration = Depth || !Next.isOneOf(tok::semi, tok::r_brace);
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

/// Makes one stretch of \p First to \p Last, which is what remains. If they
/// cannot be hidden as one, they are all needed.
void CodeHider::Source::join(Position First, Position Last) {
  while (First != Stretches.begin() &&
         std::prev(First)->second.mayBeAttribute())
    --First;
  if (First == Last)
    return;
  auto Parts =
      llvm::make_second_range(llvm::make_range(First, std::next(Last)));
  const Code &Front = First->second;
  Code &Whole = Last->second;
  if (llvm::any_of(Parts, [&](const Code &Part) {
        return Part.HasDirective ||
               (Part.FollowsDirective && &Part != &Front) ||
               (Part.State != Code::Unknown && &Part != &Whole);
      })) {
    for (Code &Part : Parts)
      Part.State = Code::Needed;
    return;
  }
  Whole.Begin = Front.Begin;
  Whole.FollowsDirective = Front.FollowsDirective;
  if (Whole.State != Code::Needed)
    Whole.State = Code::Unknown;
  Stretches.erase(First, Last);
}

/// Notes what the text of \p D holds.
void CodeHider::noteDeclaration(const Decl &D) {
  // A function's type may be the first to name a tag.
  const auto *Tag = dyn_cast<TagDecl>(&D);
  if (D.isImplicit() || isa<EmptyDecl, TranslationUnitDecl>(D) ||
      (Tag && !Tag->isCompleteDefinition() && !Tag->isFreeStanding()))
    return;
  const SourceManager &Files = D.getASTContext().getSourceManager();
  const CharSourceRange Range = Files.getExpansionRange(D.getSourceRange());
  auto [Id, Begin] = Files.getDecomposedLoc(Range.getBegin());
  const auto [LastId, End] = Files.getDecomposedLoc(Range.getEnd());
  Source *File = Id.isInvalid() || Id == Files.getMainFileID()
                     ? nullptr
                     : Opened.lookup(Files.getBufferData(Id).begin());
  if (!File)
    return;
  const auto Last =
      File->Stretches.upper_bound(LastId == Id ? std::max(Begin, End) : Begin);
  if (Last == File->Stretches.end())
    return;
  for (const Attr *Each : D.attrs())
    if (const auto [Holder, Offset] =
            Files.getDecomposedExpansionLoc(Each->getLocation());
        Holder == Id && !Each->isInherited() && !Each->isImplicit())
      Begin = std::min(Begin, Offset);
  File->join(File->Stretches.upper_bound(Begin), Last);

  Code &Whole = Last->second;
  if (!isMereFunction(D) || LastId != Id || Whole.HasDirective)
    Whole.State = Code::Needed;
  if (Whole.State == Code::Needed || Whole.State == Code::Hideable)
    return;
  Whole.Declared.push_back(&intern(cast<FunctionDecl>(D).getName()));
  if (std::exchange(Whole.State, Code::Unvetted) == Code::Unknown)
    readWords(Whole, File->Text);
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
  return Hidden.State != Code::Hideable || isWanted(Hidden);
}

/// Notes what the parse that has \p D must not lack, though that is no error in
/// C.
void CodeHider::want(const Decl &D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
    // An undeclared function returns `int`.
    if (D.isReferenced())
      intern(Function->getName()).second.IsWanted = true;
    // A header is public if it declares a function that a library defines.
    else if (Function->isThisDeclarationADefinition() && Function->isGlobal() &&
             !Function->isInlined())
      intern(Function->getName()).second.NamedBy = MainHash;
  } else if (const auto *Array = dyn_cast<VarDecl>(&D);
             Array && Array->getType()->isArrayType() && D.isReferenced() &&
             !Array->getAnyInitializer()) {
    // An array without a size can be the type of a flexible member.
    const SourceManager &Files = D.getASTContext().getSourceManager();
    const auto [File, Offset] =
        Files.getDecomposedExpansionLoc(D.getLocation());
    intern(RawTokens(Files.getBufferData(File), Offset).next().Text)
        .second.IsWanted = true;
  }
}

CodeHider::Lesson CodeHider::learn(const ParseErrors &Errors,
                                   const ASTContext &Context,
                                   MacroHazards &Hazards) {
  for (const ParseError &E : Errors.all())
    intern(StringRef(E.Message).split('\'').second.split('\'').first)
        .second.IsWanted = true;
  const bool HasErrors = !Errors.all().empty();
  bool GuessedType = false;
  walkDeclarations(Context, /*SystemHeaders=*/true, [&](const Decl &D) {
    want(D);
    GuessedType |= D.isImplicit() && D.isReferenced() && D.getAsFunction() &&
                   !D.getAsFunction()->getBuiltinID();
    if (!HasErrors)
      noteDeclaration(D);
  });

  bool Missed = false;
  for (Source *File : llvm::make_second_range(Opened)) {
    for (Code &Each : llvm::make_second_range(File->Stretches)) {
      if (Each.IsHidden) {
        Missed |= wasMissed(Each, Hazards);
      } else if (Each.State == Code::Unvetted) {
        const auto [Found, Fingerprint] = expand(Each, Hazards);
        Each.Fingerprints.push_back(Fingerprint);
        Each.State =
            Found & MacroHazards::Matters ? Code::Needed : Code::Hideable;
      }
    }
  }
  if (Missed)
    return ShowsMore;
  return GuessedType ? CannotTell : NothingMissed;
}

} // namespace padlint
