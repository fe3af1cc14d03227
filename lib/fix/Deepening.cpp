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

static bool hasWord(StringRef Text, StringRef Word) {
  for (size_t At = Text.find(Word); !Word.empty() && At != StringRef::npos;
       At = Text.find(Word, At + 1))
    if ((!At || !isNameCharacter(Text[At - 1])) &&
        (At + Word.size() == Text.size() ||
         !isNameCharacter(Text[At + Word.size()])))
      return true;
  return false;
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

  Analyser &Project;
  SourceFiles Files;
  std::map<std::string, StringRef> Texts;
  std::set<std::pair<std::string, Role>> Searched;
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

void Deepener::searchTokens(const std::string &File, StringRef Text,
                            StringRef Name, Role Is) {
  RawTokens Tokens(Text, 0);
  while (const RawToken Token = Tokens.next()) {
    if (Is == Used && Token.isDirective() &&
        Token.directiveName() == "define" && hasWord(Token.Text, Name))
      search(Token.Text.split("define")
                 .second.ltrim()
                 .take_while(isNameCharacter)
                 .str(),
             Used);
    if (Token.isWord() && Token.Text == Name &&
        (Is == Used || startsDefinition(Tokens)))
      (isHeader(File) ? WithCode : Seen).insert(File);
  }
}

void Deepener::search(const std::string &Name, Role Is) {
  if (!Searched.emplace(Name, Is).second)
    return;
  for (const auto &[File, Text] : Texts) {
    if (!hasWord(Text, Name))
      continue;
    if (Is == Holder)
      Seen.insert(File);
    else
      searchTokens(File, Text, Name, Is);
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
    const Frontier F =
        findFrontier(*Part, Wanted, {Config.Functions, Config.AllowsABI});
    if (getenv("PLD"))
      llvm::errs() << F.IsEverywhere << " C " << llvm::join(F.Callees, " ")
                   << " U " << llvm::join(F.Used, " ") << " H "
                   << llvm::join(F.Holders, " ") << " parsed "
                   << Project.parsedCount() << "\n";
    if (!Search.follow(F))
      break;
  }
  return Error::success();
}

} // namespace padlint
