// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/Deepening.h"
#include "flow/Frontier.h"
#include "lex/RawTokens.h"
#include "toolchain/FileTypes.h"
#include "clang/Basic/CharInfo.h"

namespace padlint {

static bool isNameCharacter(char C) {
  return clang::isAsciiIdentifierContinue(C);
}

/// Whether \p Word stands in \p Text at an offset that \p Accepts.
static bool findWord(StringRef Text, StringRef Word,
                     llvm::function_ref<bool(size_t)> Accepts) {
  for (size_t At = Text.find(Word); At != StringRef::npos;
       At = Text.find(Word, At + 1))
    if ((!At || !isNameCharacter(Text[At - 1])) &&
        (At + Word.size() == Text.size() ||
         !isNameCharacter(Text[At + Word.size()])) &&
        Accepts(At))
      return true;
  return false;
}

static bool hasWord(StringRef Text, StringRef Word) {
  return findWord(Text, Word, [](size_t) { return true; });
}

namespace {

/// Searches the text of all the files that were read, in every branch.
class Deepener {
public:
  Deepener(Analyser &Project, const Overlay &Buffers, StringRef Root);

  /// Returns whether any job was deepened.
  bool follow(const Frontier &Names);

private:
  enum Role : uint8_t { Callee, Used, Holder };
  void search(const std::string &Name, Role Is);
  void searchTokens(const std::string &File, StringRef Text, StringRef Name,
                    Role Is);
  bool isMacro(StringRef Name);
  bool followDeclaration(ArrayRef<RawToken> Tokens);
  void searchHolder(const std::string &Header, StringRef Text, StringRef Name);

  Analyser &Project;
  SourceFiles Files;
  std::map<std::string, StringRef> Texts;
  std::set<std::pair<std::string, Role>> Searched;
  llvm::StringMap<bool> Macros;
  /// Of the round at hand: the files of which all readers count, and those for
  /// which one will do.
  std::set<std::string> Seen;
  std::set<std::string> WithCode;
};

} // namespace

Deepener::Deepener(Analyser &Project, const Overlay &Buffers, StringRef Root)
    : Project(Project), Files(Buffers) {
  for (const std::string &File : Project.filesRead())
    Texts[File] = Files.read(absoluteFrom(File, Root)).value_or("");
}

/// Whether \p Rest, which follows a name, is its parameters and its body.
static bool startsDefinition(RawTokens &Rest) {
  RawToken Token = Rest.next();
  if (!Token.is(clang::tok::l_paren))
    return false;
  for (int Depth = 1; Depth && Token;)
    Depth += (Token = Rest.next()).nesting();
  Token = Rest.next();
  return Token.is(clang::tok::l_brace) || Token.isDirective();
}

/// The macro that \p Token defines, if it does and it mentions \p Name.
static std::string macroThatUses(const RawToken &Token, StringRef Name) {
  const StringRef Macro = Token.definedMacro();
  return !Macro.empty() && hasWord(Token.Text, Name) ? Macro.str() : "";
}

void Deepener::searchTokens(const std::string &File, StringRef Text,
                            StringRef Name, Role Is) {
  RawTokens Tokens(Text, 0);
  while (const RawToken Token = Tokens.next()) {
    if (Is == Used)
      search(macroThatUses(Token, Name), Used);
    if (Token.isWord() && Token.Text == Name &&
        (Is == Used || startsDefinition(Tokens)))
      (isHeader(File) ? WithCode : Seen).insert(File);
  }
}

bool Deepener::isMacro(StringRef Name) {
  const auto [Known, IsNew] = Macros.try_emplace(Name);
  if (IsNew)
    Known->second =
        llvm::any_of(llvm::make_second_range(Texts), [&](StringRef Text) {
          return findWord(Text, Name, [&](size_t At) {
            return Text.take_front(At).rtrim(" \t").ends_with("define");
          });
        });
  return Known->second;
}

/// If \p Tokens only name an opaque type or declare a function, just the users
/// of that name get an address from them. Searches for those, or returns false.
bool Deepener::followDeclaration(ArrayRef<RawToken> Tokens) {
  using namespace clang::tok;
  auto IsAt = [&](size_t FromEnd, StringRef Word) {
    return Tokens.size() >= FromEnd && Tokens.end()[-FromEnd].Text == Word;
  };
  if (IsAt(1, ";") && IsAt(3, "struct"))
    return true;
  if (IsAt(1, ";") && IsAt(4, "struct") && IsAt(5, "typedef")) {
    search(Tokens.end()[-2].Text.str(), Holder);
    return true;
  }

  StringRef Function;
  int Depth = 0;
  for (const auto &[Token, Next] : llvm::zip(Tokens, Tokens.drop_front())) {
    Depth += Token.nesting();
    if (Token.Text == "typedef" ||
        (Depth == 1 && Token.is(l_paren) && Next.is(star)) ||
        (!Depth &&
         (Token.is(comma) || (Token.is(r_paren) && Next.is(l_paren)))))
      return false;
    // Reserved words, such as __attribute__, take parentheses too.
    if (!Depth && Function.empty() && Token.isWord() && Next.is(l_paren) &&
        !Token.Text.starts_with("_") && Token.Text != "typeof" &&
        !isMacro(Token.Text))
      Function = Token.Text;
  }
  search(Function.str(), Used);
  return !Function.empty();
}

/// A public header that declares a handle is read by nearly every file.
void Deepener::searchHolder(const std::string &Header, StringRef Text,
                            StringRef Name) {
  SmallVector<RawToken> Declaration;
  auto Mentions = [&] {
    return llvm::is_contained(
        llvm::map_range(Declaration, std::mem_fn(&RawToken::Text)), Name);
  };
  RawTokens Tokens(Text, 0);
  while (const RawToken Token = Tokens.next()) {
    search(macroThatUses(Token, Name), Holder);
    if (!Token.isDirective())
      Declaration.push_back(Token);
    if (!llvm::is_contained({";", "{", "}"}, Token.Text))
      continue;
    if (Mentions())
      (followDeclaration(Declaration) ? WithCode : Seen).insert(Header);
    Declaration.clear();
  }
  if (Mentions())
    Seen.insert(Header);
}

void Deepener::search(const std::string &Name, Role Is) {
  if (Name.empty() || !Searched.emplace(Name, Is).second)
    return;
  for (const auto &[File, Text] : Texts) {
    if (!hasWord(Text, Name))
      continue;
    if (Is != Holder)
      searchTokens(File, Text, Name, Is);
    else if (isHeader(File))
      searchHolder(File, Text, Name);
    else
      Seen.insert(File);
  }
}

bool Deepener::follow(const Frontier &Names) {
  if (Names.IsEverywhere)
    return Project.deepenAll();
  for (const auto &[Each, Is] :
       {std::pair(&Names.Callees, Callee), std::pair(&Names.Used, Used),
        std::pair(&Names.Holders, Holder)})
    for (const std::string &Name : *Each)
      search(Name, Is);
  bool HasChanged = Project.deepenReaders(std::exchange(Seen, {}));
  for (const std::string &Header : std::exchange(WithCode, {}))
    HasChanged |= Project.deepenOneReader(Header);
  return HasChanged;
}

Error deepenFor(const std::set<SiteId> &Wanted, const Program &Outline,
                Analyser &Project, const IncludeIndex &Includes,
                const Overlay &Buffers, const Settings &Config) {
  std::set<std::string> Homes;
  for (const Record &R : llvm::make_second_range(Outline.Records))
    if (Wanted.contains(R.Site))
      Homes.insert(R.Where.File);
  Project.deepenReaders(Includes.findUsers(std::move(Homes)));
  for (Deepener Search(Project, Buffers, Config.Root); !Project.isAllDeep();) {
    Expected<Program> Part = Project.runDeep(Buffers);
    if (!Part)
      return Part.takeError();
    if (!Search.follow(
            findFrontier(*Part, Wanted, {Config.Functions, Config.AllowsABI})))
      break;
  }
  return Error::success();
}

} // namespace padlint
