// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lex/RawTokens.h"
#include "clang/Basic/CharInfo.h"

using namespace clang;

namespace padlint {

static StringRef leadingName(StringRef Text) {
  return Text.ltrim().take_while(
      [](char C) { return isAsciiIdentifierContinue(C); });
}

StringRef RawToken::directiveName() const {
  return leadingName(Text.drop_front());
}

StringRef RawToken::definedMacro() const {
  return isDirective() && directiveName() == "define"
             ? leadingName(Text.split("define").second)
             : StringRef();
}

int RawToken::nesting() const {
  if (is(tok::l_brace) || is(tok::l_paren) || is(tok::l_square))
    return 1;
  return is(tok::r_brace) || is(tok::r_paren) || is(tok::r_square) ? -1 : 0;
}

/// One dialect serves every language: it has all their kinds of literal.
static const LangOptions &widestDialect() {
  static const LangOptions Dialect = [] {
    LangOptions Options;
    Options.CPlusPlus = Options.CPlusPlus11 = Options.CPlusPlus14 = true;
    Options.LineComment = Options.RawStringLiterals = Options.DollarIdents =
        true;
    Options.ObjC = Options.Digraphs = true;
    return Options;
  }();
  return Dialect;
}

RawTokens::RawTokens(StringRef Text, unsigned From, Comments Mode)
    : Text(Text), Lexer(SourceLocation(), widestDialect(), Text.begin(),
                        Text.begin() + From, Text.end()) {
  Lexer.SetCommentRetentionState(Mode == KeepComments);
}

RawToken RawTokens::lex() {
  Token Next;
  Lexer.LexFromRawLexer(Next);
  StartsLine = Next.isAtStartOfLine();
  const unsigned Begin = Lexer.getCurrentBufferOffset() - Next.getLength();
  return {Next.getKind(), Begin, Text.substr(Begin, Next.getLength())};
}

RawToken RawTokens::next() {
  RawToken First = lex();
  if (!First.is(tok::hash) || !StartsLine)
    return First;
  Lexer.setParsingPreprocessorDirective(true);
  for (RawToken Rest = lex(); Rest && !Rest.is(tok::eod); Rest = lex())
    First.Text = Text.slice(First.Begin, Rest.end());
  First.Kind = tok::eod;
  return First;
}

} // namespace padlint
