// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/shortcuts/Stretches.h"
#include "lex/DefinitionDetector.h"
#include "lex/RawTokens.h"

using namespace clang;

namespace padlint {

/// The end of the table that \p Equal starts, if it starts a large one that can
/// be left out.
static std::optional<unsigned> findEndOfTable(StringRef Text,
                                              const RawToken &Equal) {
  // An array whose size turns out to be needed costs a second parse.
  constexpr size_t LeastBytes = 16 << 10;
  RawTokens Tokens(Text, Equal.end());
  if (Text.size() - Equal.Begin < LeastBytes || !Tokens.next().is(tok::l_brace))
    return std::nullopt;
  DefinitionDetector Detector;
  int Conditions = 0;
  int Depth = 1;
  while (const RawToken Token = Tokens.next()) {
    const StringRef Directive =
        Token.isDirective() ? Token.directiveName() : "";
    if (Directive.starts_with("if"))
      ++Conditions;
    else if (Conditions &&
             (Directive.starts_with("el") || Directive == "endif"))
      Conditions -= Directive == "endif";
    else if (Detector.seesWritten(Token))
      break;
    Depth += Token.nesting();
    if (Depth == 0)
      return Conditions || Token.end() - Equal.Begin < LeastBytes
                 ? std::nullopt
                 : std::optional(Token.end());
  }
  return std::nullopt;
}

std::vector<Stretch> cutIntoStretches(StringRef Text) {
  std::vector<Stretch> All;
  Stretch Next;
  // How many tokens of Next are outside its brackets, or are those brackets.
  unsigned OuterCount = 0;
  int Depth = 0;
  auto Cut = [&] {
    All.push_back(std::exchange(Next, {}));
    OuterCount = 0;
  };
  RawTokens Tokens(Text, 0);
  for (RawToken Last, Token = Tokens.next(); Token;
       Last = std::exchange(Token, Tokens.next())) {
    Next.IsMacroUse = OuterCount == 3 && !Depth && Last.is(tok::r_paren) &&
                      (Token.isWord() || Token.isDirective());
    if (Next.IsMacroUse)
      Cut();
    if (Token.isDirective()) {
      (OuterCount ? Next.HasDirective : Next.FollowsDirective) = true;
      continue;
    }
    if (const auto End = OuterCount && !Depth && Token.is(tok::equal)
                             ? findEndOfTable(Text, Token)
                             : std::nullopt) {
      Cut();
      All.push_back({.Begin = Token.Begin, .End = *End, .IsTable = true});
      Tokens.seek(*End);
      continue;
    }
    if (!OuterCount)
      Next.Begin = Token.Begin;
    Next.End = Token.end();
    // The brace of `extern "C"` opens no scope.
    const bool IsLinkage =
        Token.is(tok::l_brace) && Last.is(tok::string_literal);
    const int Before = std::exchange(
        Depth, IsLinkage ? Depth : std::max(0, Depth + Token.nesting()));
    OuterCount += !Before || !Depth;
    if (!Depth && (IsLinkage || Token.is(tok::semi) || Token.is(tok::r_brace)))
      Cut();
  }
  if (OuterCount)
    Cut();
  return All;
}

} // namespace padlint
