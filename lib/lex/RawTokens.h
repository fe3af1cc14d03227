// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The tokens of a file as it is written, before any preprocessing.

#ifndef PADLINT_LEX_RAWTOKENS_H
#define PADLINT_LEX_RAWTOKENS_H

#include "model/LLVM.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

namespace padlint {

struct RawToken {
  clang::tok::TokenKind Kind = clang::tok::eof;
  unsigned Begin = 0;
  StringRef Text;

  explicit operator bool() const { return Kind != clang::tok::eof; }
  unsigned end() const { return Begin + Text.size(); }
  bool is(clang::tok::TokenKind Other) const { return Kind == Other; }
  bool isWord() const { return is(clang::tok::raw_identifier); }
  bool isStaticAssert() const {
    return Text == "static_assert" || Text == "_Static_assert";
  }
  /// A whole directive is one token.
  bool isDirective() const { return is(clang::tok::eod); }
  StringRef directiveName() const;
  /// Empty unless this is a #define.
  StringRef definedMacro() const;
  /// 1 for an opening bracket of any kind, -1 for a closing one.
  int nesting() const;
};

class RawTokens {
public:
  enum Comments : uint8_t { SkipComments, KeepComments };

  /// \p Text is a whole file, followed by a null.
  RawTokens(StringRef Text, unsigned From, Comments Mode = SkipComments);
  RawToken next();
  void seek(unsigned Position) {
    Lexer.seek(Position, /*IsAtStartOfLine=*/false);
  }

private:
  RawToken lex();

  StringRef Text;
  clang::Lexer Lexer;
  bool StartsLine = false;
};

} // namespace padlint

#endif // PADLINT_LEX_RAWTOKENS_H
