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

/// Reads the declaration after a `static` or an `extern`, which cannot be a
/// field, if it is plainly a function's. \p Last is left at the last token
/// read.
static std::optional<Hideable> readFunction(RawTokens &Tokens, RawToken &Last) {
  Hideable Found{Hideable::Function, Last.Begin, 0, {}, {}};
  DefinitionDetector Detector;
  unsigned HeadLength = 0;
  for (Last = Tokens.next();
       !mustStay(Last, Detector) && (Last.isWord() || Last.is(tok::star));
       Last = Tokens.next(), ++HeadLength)
    if (Found.Name = Last.Text; Last.isWord())
      Found.Words.push_back(Last.Text);
  if (!Last.is(tok::l_paren) || HeadLength < 2 ||
      llvm::none_of(Found.Name, llvm::isLower) ||
      Found.Name.starts_with("__attr"))
    return std::nullopt;

  for (int Depth = 1; (Last = Tokens.next()) && !mustStay(Last, Detector);) {
    Depth += Last.nesting();
    if (Depth < 0 || (!Depth && (Last.is(tok::equal) || Last.is(tok::comma))))
      break;
    if (Last.isWord())
      Found.Words.push_back(Last.Text);
    if (!Depth && (Last.is(tok::semi) || Last.is(tok::r_brace))) {
      Found.End = Last.end();
      return Found;
    }
  }
  return std::nullopt;
}

std::vector<Hideable> findFunctions(StringRef Text) {
  std::vector<Hideable> Found;
  RawTokens Tokens(Text, 0);
  bool StartsDeclaration = true;
  while (RawToken Token = Tokens.next()) {
    if (StartsDeclaration && (Token.Text == "static" || Token.Text == "extern"))
      if (std::optional<Hideable> Function = readFunction(Tokens, Token))
        Found.push_back(std::move(*Function));
    if (!Token.isDirective())
      StartsDeclaration = Token.is(tok::semi) || Token.is(tok::r_brace);
  }
  return Found;
}

/// Reads what follows the \p Equal of the array \p Name.
static std::optional<Hideable> readTable(RawTokens &Tokens, StringRef Name,
                                         const RawToken &Equal) {
  if (!Tokens.next().is(tok::l_brace))
    return std::nullopt;
  Hideable Found{Hideable::Table, Equal.Begin, 0, Name, {Name}};
  DefinitionDetector Detector;
  RawToken Token;
  for (int Depth = 1; Depth; Depth += Token.nesting()) {
    if (!(Token = Tokens.next()) || mustStay(Token, Detector))
      return std::nullopt;
    if (Token.isWord())
      Found.Words.push_back(Token.Text);
  }
  Found.End = Token.end();
  return Found;
}

std::vector<Hideable> findTables(StringRef Text) {
  // A table that turns out to be needed costs a second parse.
  constexpr unsigned LeastBytes = 4096;
  std::vector<Hideable> Found;
  RawTokens Tokens(Text, 0);
  StringRef Name;
  for (RawToken Previous, Token; (Token = Tokens.next()); Previous = Token) {
    if (Token.is(tok::l_square) && Previous.isWord())
      Name = Previous.Text;
    if (!Token.is(tok::equal) || !Previous.is(tok::r_square))
      continue;
    if (std::optional<Hideable> Table = readTable(Tokens, Name, Token);
        Table && Table->End - Table->Begin >= LeastBytes)
      Found.push_back(std::move(*Table));
  }
  return Found;
}

} // namespace padlint
