// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/ObjCClauses.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclObjC.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace padlint {

namespace {

class ClauseReader {
public:
  /// Reads \p Range, but not what \p Unknown has as skipped.
  ClauseReader(SourceRange Range, const SourceManager &Sources,
               const Gaps &Unknown);

  void readHead();
  void readIvars();
  void readMembers();

  std::vector<Clause> Clauses;

private:
  bool sees(tok::TokenKind Kind) const {
    return !Rest.empty() && Rest.front().is(Kind);
  }
  void skip(size_t Count = 1) {
    Rest = Rest.drop_front(std::min(Count, Rest.size()));
  }
  void skipBrackets();
  void skipAngles();
  bool startsMember(Clause::Kind Open) const;
  /// Adds what was read since the rest was \p Start.
  void add(Clause::Kind Is, ArrayRef<RawToken> Start, ArrayRef<RawToken> Kept);

  SourceLocation FileStart;
  StringRef Text;
  std::vector<RawToken> Tokens;
  ArrayRef<RawToken> Rest;
};

} // namespace

ClauseReader::ClauseReader(SourceRange Range, const SourceManager &Sources,
                           const Gaps &Unknown) {
  const auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
  FileStart = Sources.getLocForStartOfFile(File);
  Text = Sources.getBufferData(File);
  RawTokens Lexer(Text, Begin);
  while (const RawToken Token = Lexer.next()) {
    const SourceLocation Loc = Sources.getComposedLoc(File, Token.Begin);
    if (Loc >= Range.getEnd())
      break;
    if (!Token.isDirective() && !Unknown.isSkipped(Loc))
      Tokens.push_back(Token);
  }
  Rest = Tokens;
}

/// Skips one token or, at an opening bracket, all up to its partner.
void ClauseReader::skipBrackets() {
  for (int Depth = 0; !Rest.empty();) {
    Depth += Rest.front().nesting();
    skip();
    if (Depth <= 0)
      return;
  }
}

void ClauseReader::skipAngles() {
  for (int Depth = 0; !Rest.empty() && (Depth > 0 || sees(tok::less)); skip())
    Depth +=
        sees(tok::less) - sees(tok::greater) - (2 * sees(tok::greatergreater));
}

void ClauseReader::add(Clause::Kind Is, ArrayRef<RawToken> Start,
                       ArrayRef<RawToken> Kept) {
  const ArrayRef<RawToken> All = Start.drop_back(Rest.size());
  if (All.empty())
    return;
  auto At = [&](const RawToken &Token) {
    return FileStart.getLocWithOffset(static_cast<int>(Token.Begin));
  };
  Clauses.push_back({Is,
                     {At(All.front()), At(All.back())},
                     Kept.vec(),
                     Text.slice(All.front().Begin, All.back().end())});
}

void ClauseReader::readHead() {
  const ArrayRef<RawToken> Start = Rest;
  skip(3);
  skipAngles();
  if (sees(tok::l_paren))
    skipBrackets();
  if (sees(tok::colon))
    skip(2);
  skipAngles();
  add(Clause::Head, Start, {});
}

void ClauseReader::readIvars() {
  if (!sees(tok::l_brace))
    return;
  const ArrayRef<RawToken> Brace = Rest;
  skip();
  while (!Rest.empty() && !sees(tok::r_brace)) {
    if (sees(tok::at) || sees(tok::semi)) {
      skip(sees(tok::at) ? 2 : 1);
      continue;
    }
    const ArrayRef<RawToken> Start = Rest;
    while (!Rest.empty() && !sees(tok::semi) && !sees(tok::r_brace))
      skipBrackets();
    const ArrayRef<RawToken> Kept = Start.drop_back(Rest.size());
    if (sees(tok::semi))
      skip();
    add(Clause::Ivar, Start, Kept);
  }
  skip();
  add(Clause::Braces, Brace, {});
}

static Clause::Kind kindOfKeyword(StringRef Word) {
  return llvm::StringSwitch<Clause::Kind>(Word)
      .Case("property", Clause::Property)
      .Case("synthesize", Clause::Synthesize)
      .Case("dynamic", Clause::Dynamic)
      .Default(Clause::Other);
}

/// A macro's use needs no semicolon, so a clause of the kind \p Open can also
/// end where a member, or another macro, starts.
bool ClauseReader::startsMember(Clause::Kind Open) const {
  if (sees(tok::at))
    return Rest.size() > 1 && kindOfKeyword(Rest[1].Text) != Clause::Other;
  return (sees(tok::minus) || sees(tok::plus) ||
          (Open == Clause::Other && Rest.front().isWord())) &&
         Text.take_front(Rest.front().Begin).rtrim(" \t").ends_with("\n");
}

void ClauseReader::readMembers() {
  while (!Rest.empty()) {
    const ArrayRef<RawToken> Start = Rest;
    Clause::Kind Is =
        sees(tok::minus) || sees(tok::plus) ? Clause::Method : Clause::Other;
    if (sees(tok::at) && Rest.size() > 1) {
      Is = kindOfKeyword(Rest[1].Text);
      skip(2);
    }
    const ArrayRef<RawToken> Words = Rest;
    while (!Rest.empty() && !sees(tok::semi) && !sees(tok::l_brace) &&
           (Rest.size() == Start.size() || !startsMember(Is)))
      skipBrackets();
    const ArrayRef<RawToken> Kept = Words.drop_back(Rest.size());
    if (sees(tok::semi) || sees(tok::l_brace))
      skipBrackets();
    add(Is, Start, Kept);
  }
}

std::string Clause::selector() const {
  if (Is != Method || !Tokens.front().is(tok::minus))
    return "";
  std::string First;
  std::string Keywords;
  int Depth = 0;
  for (const auto &[Index, Token] : llvm::enumerate(Tokens)) {
    Depth += Token.nesting();
    if (!Depth && Token.isWord() && First.empty())
      First = Token.Text;
    if (!Depth && Token.is(tok::colon))
      Keywords += Tokens[Index - 1].Text.str() + ":";
  }
  return Keywords.empty() ? First : Keywords;
}

std::vector<Clause> findClauses(const ObjCContainerDecl &Container,
                                const Gaps &Unknown) {
  const SourceManager &Sources = Container.getASTContext().getSourceManager();
  const SourceLocation Begin = Container.getAtStartLoc();
  if (!Begin.isValid() || !Begin.isFileID())
    return {};
  ClauseReader Reader(
      {Begin, Sources.getExpansionLoc(Container.getAtEndRange().getBegin())},
      Sources, Unknown);
  Reader.readHead();
  Reader.readIvars();
  Reader.readMembers();
  return std::move(Reader.Clauses);
}

std::vector<Clause> findClauses(SourceRange Arm, const SourceManager &Sources) {
  ClauseReader Reader(Arm, Sources, {});
  Reader.readMembers();
  return std::move(Reader.Clauses);
}

std::vector<ContainerHead> findHeads(FileID File,
                                     const SourceManager &Sources) {
  std::vector<ContainerHead> Found;
  RawTokens Tokens(Sources.getBufferData(File), 0);
  while (const RawToken Token = Tokens.next()) {
    const RawToken Keyword = Token.is(tok::at) ? Tokens.next() : RawToken();
    if (Keyword.Text != "interface" && Keyword.Text != "implementation")
      continue;
    RawTokens Head(Sources.getBufferData(File), Keyword.end());
    const StringRef Name = Head.next().Text;
    const bool IsCategory = Head.next().is(tok::l_paren);
    const bool IsExtension = IsCategory && Head.next().is(tok::r_paren);
    if (Keyword.Text == "interface" ? IsExtension : !IsCategory)
      Found.push_back(
          {Name, Sources.getComposedLoc(File, Token.Begin), IsExtension});
  }
  return Found;
}

} // namespace padlint
