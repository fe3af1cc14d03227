// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/shortcuts/CodeHider.h"
#include "ast/ParseErrors.h"
#include "ast/Walk.h"
#include "lex/RawTokens.h"
#include "parse/shortcuts/MacroHazards.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Preprocessor.h"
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
      const std::string Path = Name.str();
      return llvm::MemoryBuffer::getMemBuffer(
          Hider.thin((*Buffer)->getBuffer(), Path.ends_with(".h")), Path);
    }

  private:
    std::unique_ptr<vfs::File> Whole;
    CodeHider &Hider;
  };

  CodeHider &Hider;
};

void CodeHider::keep(std::vector<Hideable> Found, Source &Into) {
  auto Intern = [&](StringRef Word) {
    return Names.insert(Word).first->getKey();
  };
  for (Hideable &Code : Found) {
    llvm::SmallDenseSet<StringRef, 32> Distinct(Code.Words.begin(),
                                                Code.Words.end());
    llvm::transform(Code.Declared, Code.Declared.begin(), Intern);
    llvm::transform(Code.Specifiers, Code.Specifiers.begin(), Intern);
    HeldBytes += Code.StandIn.size();
    Code.Words = std::vector<StringRef>(Distinct.size());
    llvm::transform(Distinct, Code.Words.begin(), Intern);
    Into.Stretches.push_back({std::move(Code)});
  }
}

static bool holdsAny(const llvm::StringSet<> &Set, ArrayRef<StringRef> Words) {
  return llvm::any_of(Words,
                      [&](StringRef Word) { return Set.contains(Word); });
}

StringRef CodeHider::thin(StringRef Text, bool IsHeader) {
  const auto [Known, IsNew] = Sources.try_emplace(llvm::xxh3_64bits(Text));
  Source &File = Known->second;
  if (IsNew) {
    File.Text = Text.str();
    HeldBytes += Text.size();
    keep(findHideable(Text, IsHeader), File);
  }
  const bool HasNewLessons =
      std::exchange(File.Lessons, Needed.size()) != Needed.size();
  for (Stretch &Code : File.Stretches) {
    Code.IsNeeded |= HasNewLessons && holdsAny(Needed, Code.Words);
    const bool Hides = !Code.IsNeeded && (Code.Kind == Hideable::Initializer ||
                                          !holdsAny(InMainFile, Code.Declared));
    const size_t Length = Code.StandIn.size();
    if (std::exchange(Code.IsHidden, Hides) != Hides)
      llvm::copy(Hides ? StringRef(Code.StandIn)
                       : Text.substr(Code.Begin, Length),
                 &File.Text[Code.Begin]);
  }
  Opened.insert(&File);
  return File.Text;
}

FileSystem CodeHider::hideIn(const FileSystem &Files, StringRef MainFile) {
  constexpr size_t MostHeldBytes = 64 << 20;
  if (HeldBytes > MostHeldBytes) {
    Sources.clear();
    Names.clear();
    HeldBytes = 0;
  }
  Opened.clear();
  InMainFile.clear();
  if (const auto Buffer = Files->getBufferForFile(MainFile)) {
    RawTokens Tokens((*Buffer)->getBuffer(), 0);
    while (const RawToken Token = Tokens.next())
      if (Token.isWord())
        InMainFile.insert(Token.Text);
  }
  return llvm::makeIntrusiveRefCnt<View>(Files, *this);
}

namespace {
/// What a parse used and did not have.
struct Lack {
  llvm::StringSet<> Names;
  bool GuessedType = false;
};
} // namespace

static Lack findLack(const ParseErrors &Errors, const ASTContext &Context) {
  Lack Found;
  for (const ParseError &E : Errors.all())
    Found.Names.insert(
        StringRef(E.Message).split('\'').second.split('\'').first);
  // Neither is an error in C: an undeclared function returns `int`, and an
  // array without a size can be the type of a flexible member.
  walkDeclarations(Context, /*SystemHeaders=*/true, [&](const Decl &D) {
    if (const auto *Callee = dyn_cast<FunctionDecl>(&D);
        Callee && D.isImplicit() && D.isReferenced()) {
      Found.Names.insert(Callee->getName());
      Found.GuessedType |= !Callee->getBuiltinID();
    } else if (const auto *Array = dyn_cast<VarDecl>(&D);
               Array && Array->getType()->isArrayType() && D.isReferenced() &&
               !Array->getAnyInitializer()) {
      Found.Names.insert(Array->getName());
    }
  });
  return Found;
}

CodeHider::Lesson CodeHider::learn(const ParseErrors &Errors,
                                   const ASTContext &Context,
                                   MacroHazards &Hazards) {
  const Lack Missed = findLack(Errors, Context);
  const size_t Before = Needed.size();
  // Names holds each word once, so its address stands for it.
  llvm::DenseMap<const char *, unsigned> Checked;
  auto HazardsOf = [&](StringRef Word) {
    const auto [Known, IsNew] = Checked.try_emplace(Word.data());
    return IsNew ? Known->second = Hazards.of(Hazards.find(Word))
                 : Known->second;
  };
  for (const Source *File : Opened) {
    for (const Stretch &Code : llvm::make_filter_range(
             File->Stretches, std::mem_fn(&Stretch::IsHidden))) {
      for (const StringRef Name : Code.Declared)
        if (Missed.Names.contains(Name) ||
            (Code.Kind == Hideable::BareFunction && Hazards.isMacro(Name)))
          Needed.insert(Name);
      for (const StringRef Word : Code.Specifiers)
        if (HazardsOf(Word) & MacroHazards::Declares)
          Needed.insert(Word);
      unsigned All = 0;
      for (const StringRef Word : Code.Words) {
        All |= HazardsOf(Word);
        if (All & MacroHazards::Matters) {
          Needed.insert(Word);
          break;
        }
      }
      Hazards.noteSkipped(Code.Words, All);
    }
  }
  if (Needed.size() > Before)
    return ShowsMore;
  return Missed.GuessedType ? CannotTell : NothingMissed;
}

} // namespace padlint
