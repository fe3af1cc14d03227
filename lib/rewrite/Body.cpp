// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rewrite/Body.h"
#include "lex/RawTokens.h"

using namespace clang;

namespace padlint {

static bool takesArguments(StringRef Word) {
  return llvm::is_contained({"__attribute__", "__attribute", "__declspec",
                             "alignas", "_Alignas", "decltype", "typeof",
                             "__typeof__", "__typeof", "_Atomic", "_BitInt"},
                            Word);
}

static bool isAccess(StringRef Word) {
  return llvm::is_contained({"public", "protected", "private", "package"},
                            Word);
}

namespace {
class BodySplitter {
public:
  BodySplitter(StringRef Text, unsigned Open, ArrayRef<unsigned> Fields);
  /// Reads up to a closing brace, or to the end of a branch.
  Expected<std::vector<Chunk>> readLevel();
  bool isAtEnd() const { return peek().is(tok::r_brace); }

private:
  const RawToken &peek(size_t Ahead = 0) const {
    return Tokens[std::min(Next + Ahead, Tokens.size() - 1)];
  }
  bool holdsField(unsigned Begin, unsigned End) const;
  size_t labelLength() const;
  bool endsBranch() const;
  void readLeadingComments(Chunk &Into);
  void readTrailingComments(Chunk &Into);
  void readDeclaration();
  Error readGroup(Chunk &Into);

  Lines Source;
  StringRef Text;
  ArrayRef<unsigned> Fields;
  /// Ends with the closing brace or the end of the file.
  std::vector<RawToken> Tokens;
  size_t Next = 0;
};
} // namespace

BodySplitter::BodySplitter(StringRef Text, unsigned Open,
                           ArrayRef<unsigned> Fields)
    : Source(Text), Text(Text), Fields(Fields) {
  RawTokens Lexer(Text, Open + 1, RawTokens::KeepComments);
  for (int Depth = 0; Depth >= 0 && Tokens.emplace_back(Lexer.next());)
    Depth += Tokens.back().is(tok::l_brace) - Tokens.back().is(tok::r_brace);
  // A comment beside the brace is about the record.
  while (peek().is(tok::comment) && Source.areOnOneLine(Open, peek().Begin) &&
         Source.endsLine(peek().end()))
    ++Next;
}

bool BodySplitter::holdsField(unsigned Begin, unsigned End) const {
  const auto *Found = llvm::lower_bound(Fields, Begin);
  return Found != Fields.end() && *Found < End;
}

size_t BodySplitter::labelLength() const {
  if ((peek().is(tok::at) && isAccess(peek(1).Text)) ||
      (isAccess(peek().Text) && peek(1).is(tok::colon)))
    return 2;
  // As in Qt's `private slots:`.
  return isAccess(peek().Text) && peek(2).is(tok::colon) ? 3 : 0;
}

bool BodySplitter::endsBranch() const {
  return peek().isDirective() && (peek().directiveName().starts_with("el") ||
                                  peek().directiveName() == "endif");
}

static bool hasDoxygenCommand(const RawToken &Comment, StringRef Name) {
  return Comment.Text.contains(("@" + Name).str()) ||
         Comment.Text.contains(("\\" + Name).str());
}

/// A comment above a blank line belongs to no declaration, and stays.
void BodySplitter::readLeadingComments(Chunk &Into) {
  Into.Begin = peek().Begin;
  for (; peek().is(tok::comment); ++Next)
    if (hasDoxygenCommand(peek(), "{"))
      Into.GroupBegin = peek(1).Begin;
    else if (!Into.GroupBegin &&
             Text.slice(peek().end(), peek(1).Begin).count('\n') > 1)
      Into.Begin = peek(1).Begin;
}

static size_t widthOf(StringRef Indent) {
  return Indent.size() + (7 * Indent.count('\t'));
}

void BodySplitter::readTrailingComments(Chunk &Into) {
  std::optional<unsigned> Column;
  for (; peek().is(tok::comment); ++Next) {
    const unsigned Here = peek().Begin - Source.startOf(peek().Begin);
    const bool IsBeside = Source.areOnOneLine(Into.End, peek().Begin);
    // With tabs the columns differ, but it stands further in than any code.
    const bool IsAligned =
        Column == Here ||
        (Column && widthOf(Source.indentOf(peek().Begin)) >
                       widthOf(Source.indentOf(Into.CodeBegin)));
    const bool Continues =
        IsAligned && Text.slice(Into.End, peek().Begin).count('\n') == 1;
    const bool PointsBack = llvm::is_contained({"///<", "//!<", "/**<", "/*!<"},
                                               peek().Text.take_front(4));
    if (hasDoxygenCommand(peek(), "}") && !hasDoxygenCommand(peek(), "{"))
      Into.GroupEnd = Into.End;
    else if (!IsBeside && !Continues && !PointsBack)
      return;
    Column = Here;
    Into.End = peek().Begin + peek().Text.rtrim('\r').size();
  }
}

void BodySplitter::readDeclaration() {
  const size_t First = Next;
  const unsigned Begin = peek().Begin;
  bool IsFunction = false;
  bool IsBareMacro = peek().isWord();
  int Depth = 0;
  while (Next + 1 < Tokens.size()) {
    const RawToken &Token = Tokens[Next++];
    if (!Depth && Next > First + 1) {
      IsBareMacro &= Token.is(tok::l_paren) && Next == First + 2;
      IsFunction |=
          Token.is(tok::l_paren) && !takesArguments(Tokens[Next - 2].Text);
    }
    Depth += Token.nesting();
    if (Depth)
      continue;
    const bool HasField = holdsField(Begin, Token.end());
    const bool GoesOn = llvm::is_contained(
        {tok::semi, tok::comma, tok::l_brace, tok::l_paren, tok::l_square},
        peek().Kind);
    if (Token.is(tok::semi) ||
        (Token.is(tok::r_brace) && IsFunction && !HasField && !GoesOn) ||
        (IsBareMacro && !GoesOn && (HasField || peek().isDirective())) ||
        labelLength())
      return;
  }
}

Error BodySplitter::readGroup(Chunk &Into) {
  Into.Is = Chunk::Group;
  while (peek().directiveName() != "endif") {
    ++Next;
    if (Error Failure = readLevel().moveInto(Into.Branches.emplace_back()))
      return Failure;
    if (!endsBranch())
      return fail(Code::IfCrossesDeclaration);
  }
  ++Next;
  return Error::success();
}

Expected<std::vector<Chunk>> BodySplitter::readLevel() {
  std::vector<Chunk> Chunks;
  for (;;) {
    Chunk Found;
    readLeadingComments(Found);
    if (Next + 1 >= Tokens.size() || endsBranch())
      return Chunks;
    Found.CodeBegin = peek().Begin;
    if (peek().isDirective() && peek().directiveName().starts_with("if")) {
      if (Error Failure = readGroup(Found))
        return Failure;
    } else if (peek().isDirective()) {
      Found.Is = Chunk::Directive;
      ++Next;
    } else if (const size_t Length = labelLength()) {
      Found.Is = Chunk::Label;
      Next += Length;
    } else {
      readDeclaration();
    }
    Found.End = Found.CodeEnd =
        Tokens[Next - 1].Begin + Tokens[Next - 1].Text.rtrim('\r').size();
    readTrailingComments(Found);
    Chunks.push_back(std::move(Found));
  }
}

Expected<std::vector<Chunk>> splitBody(StringRef Text, unsigned Open,
                                       ArrayRef<unsigned> Fields) {
  if (!Text.substr(Open).starts_with("{"))
    return fail(Code::BraceNotFound);
  BodySplitter Splitter(Text, Open, Fields);
  Expected<std::vector<Chunk>> Chunks = Splitter.readLevel();
  if (Chunks && !Splitter.isAtEnd())
    return fail(Code::IfCrossesBrace);
  return Chunks;
}

Expected<std::vector<std::string>>
splitDeclarators(StringRef Text, const Chunk &Whole, ArrayRef<unsigned> Names) {
  // The last comma before each name but the first, and then the semicolon.
  std::vector<unsigned> Ends(Names.size());
  unsigned FirstDeclarator = Names.front();
  RawTokens Tokens(Text, Whole.CodeBegin);
  int Depth = 0;
  int Angles = 0;
  RawToken Previous;
  for (RawToken Token = Tokens.next(); Token && Token.Begin < Whole.CodeEnd;
       Previous = std::exchange(Token, Tokens.next())) {
    const size_t Passed = llvm::lower_bound(Names, Token.Begin) - Names.begin();
    if (Token.isDirective())
      return fail(Code::IfInDeclaration);
    if (!Depth && !Passed) {
      Angles += Token.is(tok::less) - Token.is(tok::greater) -
                (2 * Token.is(tok::greatergreater));
      if (!Angles &&
          (llvm::is_contained({tok::star, tok::amp, tok::ampamp, tok::caret},
                              Token.Kind) ||
           (Token.is(tok::l_paren) && !takesArguments(Previous.Text) &&
            Text.substr(Token.end()).ltrim().find_first_of("*&^") == 0)))
        FirstDeclarator = std::min(FirstDeclarator, Token.Begin);
    }
    if (!Depth && Passed && (Token.is(tok::comma) || Token.is(tok::semi)))
      Ends[Passed - 1] = Token.Begin;
    Depth += Token.nesting();
  }
  if (llvm::is_contained(Ends, 0U))
    return fail(Code::UnsplittableDeclaration);

  const StringRef Specifiers =
      Text.slice(Whole.CodeBegin, FirstDeclarator).rtrim();
  std::vector<std::string> Parts;
  unsigned Begin = FirstDeclarator;
  for (const unsigned End : Ends) {
    StringRef Declarator = Text.slice(Begin, End).ltrim(" \t");
    // A comment after the comma, on its line, is about the name before it.
    if (const StringRef Comment = Declarator.split('\n').first.rtrim();
        !Parts.empty() && Declarator.contains('\n') &&
        (Comment.starts_with("//") ||
         (Comment.starts_with("/*") && Comment.ends_with("*/")))) {
      Parts.back() += (" " + Comment).str();
      Declarator = Declarator.drop_front(Comment.size());
    }
    Parts.push_back((Specifiers + " " + Declarator.ltrim() + ";").str());
    Begin = End + 1;
  }
  Parts.front().insert(0, Text.slice(Whole.Begin, Whole.CodeBegin).str());
  Parts.back() += Text.slice(Whole.CodeEnd, Whole.End);
  return Parts;
}

} // namespace padlint
