// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "frontend/Hideable.h"
#include "frontend/DefinitionDetector.h"
#include "frontend/RawTokens.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace padlint {

/// Whether \p Token may not be hidden, or completes a definition that may not.
static bool mustStay(const RawToken &Token, DefinitionDetector &Detector) {
  const bool IsTag = Token.Text == "struct" || Token.Text == "union";
  return Token.isDirective() || Token.isStaticAssert() ||
         Detector.sees(IsTag ? tok::kw_struct : Token.Kind,
                       /*IsParameter=*/true);
}

static std::string blank(StringRef Code) {
  std::string Text(Code);
  std::ranges::replace_if(
      Text, [](char C) { return C != '\n' && C != '\r'; }, ' ');
  return Text;
}

/// Reads the declaration after a `static` or an `extern`, which cannot be a
/// field, if it is plainly a function's. \p Last is left at the last token
/// read.
static std::optional<Hideable> readFunction(StringRef Text, RawTokens &Tokens,
                                            RawToken &Last) {
  const unsigned Begin = Last.Begin;
  std::vector<StringRef> Words;
  StringRef Name;
  DefinitionDetector Detector;
  unsigned HeadLength = 0;
  for (Last = Tokens.next();
       !mustStay(Last, Detector) && (Last.isWord() || Last.is(tok::star));
       Last = Tokens.next(), ++HeadLength)
    if (Name = Last.Text; Last.isWord())
      Words.push_back(Name);
  if (!Last.is(tok::l_paren) || HeadLength < 2 ||
      llvm::none_of(Name, llvm::isLower) || Name.starts_with("__attr"))
    return std::nullopt;

  for (int Depth = 1; (Last = Tokens.next()) && !mustStay(Last, Detector);) {
    Depth += Last.nesting();
    if (Depth < 0 || (!Depth && (Last.is(tok::equal) || Last.is(tok::comma))))
      break;
    if (Last.isWord())
      Words.push_back(Last.Text);
    if (!Depth && (Last.is(tok::semi) || Last.is(tok::r_brace)))
      return Hideable{Hideable::Function,
                      Begin,
                      blank(Text.slice(Begin, Last.end())),
                      {Name},
                      std::move(Words)};
  }
  return std::nullopt;
}

/// Turns the \p Run `A, B, C, D` into `A, D = A + 3`, if its lines have room.
static std::optional<Hideable> shorten(StringRef Text, ArrayRef<RawToken> Run) {
  Hideable Found{Hideable::Enumerators,
                 Run[1].Begin,
                 blank(Text.slice(Run[1].Begin, Run.back().end())),
                 {},
                 {}};
  const std::string Distance = std::to_string(Run.size() - 1);
  size_t At = 0;
  for (const StringRef Piece : std::array<StringRef, 5>{
           Run.back().Text, "=", Run.front().Text, "+", Distance}) {
    if (At = Found.StandIn.find(blank(Piece), At); At == std::string::npos)
      return std::nullopt;
    Found.StandIn.replace(At, Piece.size(), Piece);
  }
  for (const RawToken &Enumerator : Run)
    Found.Words.push_back(Enumerator.Text);
  Found.Declared = ArrayRef(Found.Words).drop_front().drop_back();
  return Found;
}

/// Reads what follows an `enum`. \p Last is left at the last token read.
static void readEnumerators(StringRef Text, RawTokens &Tokens, RawToken &Last,
                            std::vector<Hideable> &Into) {
  // One name that is needed brings back this many.
  constexpr size_t RunLength = 32;
  if (Last = Tokens.next(); Last.isWord())
    Last = Tokens.next();
  std::vector<RawToken> Run;
  RawToken Previous;
  for (int Depth = Last.is(tok::l_brace); Depth && Last;
       Depth += Last.nesting()) {
    const RawToken Before = std::exchange(Previous, Last);
    Last = Tokens.next();
    if (Depth == 1 && Last.is(tok::comma) && Previous.isWord() &&
        (Before.is(tok::comma) || Before.is(tok::l_brace)))
      Run.push_back(Previous);
    else if (!Last.isWord() || !Previous.is(tok::comma))
      Run.clear();
    if (Run.size() < RunLength)
      continue;
    if (std::optional<Hideable> Shorter = shorten(Text, Run))
      Into.push_back(std::move(*Shorter));
    Run = {Previous};
  }
}

std::vector<Hideable> findDeclarations(StringRef Text) {
  std::vector<Hideable> Found;
  RawTokens Tokens(Text, 0);
  bool StartsDeclaration = true;
  while (RawToken Token = Tokens.next()) {
    if (Token.Text == "enum")
      readEnumerators(Text, Tokens, Token, Found);
    else if (StartsDeclaration &&
             (Token.Text == "static" || Token.Text == "extern"))
      if (std::optional<Hideable> Function = readFunction(Text, Tokens, Token))
        Found.push_back(std::move(*Function));
    if (!Token.isDirective())
      StartsDeclaration = Token.is(tok::semi) || Token.is(tok::r_brace);
  }
  return Found;
}

/// Reads what follows the \p Equal of the array \p Name.
static std::optional<Hideable> readTable(StringRef Text, RawTokens &Tokens,
                                         StringRef Name,
                                         const RawToken &Equal) {
  if (!Tokens.next().is(tok::l_brace))
    return std::nullopt;
  std::vector<StringRef> Words{Name};
  DefinitionDetector Detector;
  RawToken Token;
  for (int Depth = 1; Depth; Depth += Token.nesting()) {
    Token = Tokens.next();
    if (!Token || mustStay(Token, Detector))
      return std::nullopt;
    if (Token.isWord())
      Words.push_back(Token.Text);
  }
  // A table that turns out to be needed costs a second parse.
  constexpr size_t LeastBytes = 16 << 10;
  const StringRef Code = Text.slice(Equal.Begin, Token.end());
  if (Code.size() < LeastBytes)
    return std::nullopt;
  return Hideable{
      Hideable::Table, Equal.Begin, blank(Code), {Name}, std::move(Words)};
}

std::vector<Hideable> findTables(StringRef Text) {
  std::vector<Hideable> Found;
  RawTokens Tokens(Text, 0);
  StringRef Name;
  for (RawToken Previous, Token; (Token = Tokens.next()); Previous = Token) {
    if (Token.is(tok::l_square) && Previous.isWord())
      Name = Previous.Text;
    if (Token.is(tok::equal) && Previous.is(tok::r_square))
      if (std::optional<Hideable> Table = readTable(Text, Tokens, Name, Token))
        Found.push_back(std::move(*Table));
  }
  return Found;
}

} // namespace padlint
