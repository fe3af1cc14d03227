// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "frontend/FunctionHider.h"
#include "frontend/BodySkipper.h"
#include "frontend/DefinitionDetector.h"
#include "frontend/ParseErrors.h"
#include "frontend/RawTokens.h"
#include "frontend/Walk.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace padlint {

namespace vfs = llvm::vfs;

class FunctionHider::View final : public vfs::ProxyFileSystem {
public:
  View(padlint::FileSystem Files, FunctionHider &Hider)
      : ProxyFileSystem(std::move(Files)), Hider(Hider) {}

  llvm::ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto File = ProxyFileSystem::openFileForRead(Path);
    if (!File || !StringRef(Path.str()).ends_with(".h"))
      return File;
    return std::make_unique<ThinFile>(std::move(*File), Hider);
  }

private:
  class ThinFile final : public vfs::File {
  public:
    ThinFile(std::unique_ptr<vfs::File> Whole, FunctionHider &Hider)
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
    FunctionHider &Hider;
  };

  FunctionHider &Hider;
};

/// Reads the declaration after a `static` or an `extern`, which cannot be a
/// field. Returns the name if it is plainly a function's and defines no record.
/// \p Last is left at the last token read.
static std::optional<StringRef> readFunction(RawTokens &Tokens, RawToken &Last,
                                             std::vector<StringRef> &Words) {
  StringRef Name;
  unsigned HeadLength = 0;
  for (Last = Tokens.next(); Last.isWord() || Last.is(tok::star);
       Last = Tokens.next(), ++HeadLength)
    if (Name = Last.Text; Last.isWord())
      Words.push_back(Name);
  if (!Last.is(tok::l_paren) || HeadLength < 2 ||
      llvm::none_of(Name, llvm::isLower) || Name.starts_with("__attr"))
    return std::nullopt;

  DefinitionDetector Detector;
  for (int Depth = 1; (Last = Tokens.next()) && !Last.isDirective();) {
    Depth += Last.nesting();
    if (Detector.sees(Last.Text == "struct" || Last.Text == "union"
                          ? tok::kw_struct
                          : Last.Kind,
                      /*IsParameter=*/true) ||
        Last.isStaticAssert() ||
        (!Depth && (Last.is(tok::equal) || Last.is(tok::comma))))
      break;
    if (Last.isWord())
      Words.push_back(Last.Text);
    if (Depth <= 0 && (Last.is(tok::semi) || Last.is(tok::r_brace)))
      return Depth == 0 ? std::optional(Name) : std::nullopt;
  }
  return std::nullopt;
}

std::vector<FunctionHider::Function>
FunctionHider::findFunctions(StringRef Text) {
  std::vector<Function> Found;
  RawTokens Tokens(Text, 0);
  bool StartsDeclaration = true;
  while (RawToken Token = Tokens.next()) {
    if (StartsDeclaration &&
        (Token.Text == "static" || Token.Text == "extern")) {
      Function F;
      F.Begin = Token.Begin;
      if (const std::optional<StringRef> Name =
              readFunction(Tokens, Token, F.Words)) {
        F.End = Token.end();
        F.Name = Names.insert(*Name).first->getKey();
        llvm::sort(F.Words);
        F.Words.erase(llvm::unique(F.Words), F.Words.end());
        for (StringRef &Word : F.Words)
          Word = Names.insert(Word).first->getKey();
        Found.push_back(std::move(F));
      }
    }
    if (!Token.isDirective())
      StartsDeclaration = Token.is(tok::semi) || Token.is(tok::r_brace);
  }
  return Found;
}

StringRef FunctionHider::thin(StringRef Text) {
  const auto [Known, IsNew] = Headers.try_emplace(llvm::xxh3_64bits(Text));
  Header &H = Known->second;
  if (IsNew) {
    H.Text = Text.str();
    H.Functions = findFunctions(Text);
    HeldBytes += Text.size();
  }
  const bool HasNewLessons =
      std::exchange(H.Lessons, Needed.size()) != Needed.size();
  for (Function &F : H.Functions) {
    F.IsNeeded |= HasNewLessons && llvm::any_of(F.Words, [&](StringRef Word) {
                    return Needed.contains(Word);
                  });
    const bool Hides = !F.IsNeeded && !InMainFile.contains(F.Name);
    if (std::exchange(F.IsHidden, Hides) != Hides)
      for (const unsigned At : llvm::seq(F.Begin, F.End))
        H.Text[At] =
            Hides && Text[At] != '\n' && Text[At] != '\r' ? ' ' : Text[At];
  }
  Opened.insert(&H);
  return H.Text;
}

FileSystem FunctionHider::hideIn(const FileSystem &Files, StringRef MainFile) {
  constexpr size_t MostHeldBytes = 64 << 20;
  if (HeldBytes > MostHeldBytes) {
    Headers.clear();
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

bool FunctionHider::learn(const ParseErrors &Errors, const ASTContext &Context,
                          BodySkipper &Skipper) {
  llvm::StringSet<> Missed;
  for (const ParseError &E : Errors.all())
    Missed.insert(StringRef(E.Message).split('\'').second.split('\'').first);
  // C takes an undeclared function to return `int`, without an error.
  walkDeclarations(Context, /*SystemHeaders=*/false, [&](const Decl &D) {
    if (const auto *Callee = dyn_cast<FunctionDecl>(&D);
        Callee && Callee->isImplicit() && Callee->isReferenced())
      Missed.insert(Callee->getName());
  });

  const size_t Before = Needed.size();
  llvm::DenseSet<const char *> Checked;
  for (const Header *H : Opened) {
    for (const Function &F : H->Functions) {
      if (!F.IsHidden)
        continue;
      if (Missed.contains(F.Name))
        Needed.insert(F.Name);
      for (const StringRef Word : F.Words)
        if (Checked.insert(Word.data()).second && Skipper.mayDefineRecord(Word))
          Needed.insert(Word);
    }
  }
  return Needed.size() > Before;
}

} // namespace padlint
