// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lex/DefinitionDetector.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;

namespace padlint {

bool DefinitionDetector::seesInHead(tok::TokenKind Kind) {
  if (Kind == tok::l_brace) {
    State = InBody;
    return HasName || SawTypedef;
  }
  // Only a definition has bases, and the keyword alone is a macro's argument.
  if (Kind == tok::colon ||
      (!HasName && (Kind == tok::r_paren || Kind == tok::comma)))
    return true;
  if (llvm::is_contained(
          {tok::semi, tok::star, tok::equal, tok::r_paren, tok::amp}, Kind))
    State = Outside;
  HasName = true;
  return false;
}

bool DefinitionDetector::sees(tok::TokenKind Kind, bool IsParameter) {
  if (State == Outside) {
    SawTypedef |= Kind == tok::kw_typedef || Kind == tok::kw_using;
    if (llvm::is_contained(
            {tok::kw_struct, tok::kw_union, tok::kw_class, tok::kw___interface},
            Kind)) {
      State = InHead;
      HasName = SawField = AfterName = false;
    }
    return false;
  }
  if (Kind == tok::l_paren) {
    ++Parentheses;
  } else if (Parentheses) {
    Parentheses -= Kind == tok::r_paren;
    return Kind == tok::l_brace;
  } else if (State == InHead) {
    return seesInHead(Kind);
  } else if (Kind == tok::r_brace) {
    State = Outside;
    return AfterName;
  } else if (SawField || Kind == tok::comma || Kind == tok::l_brace ||
             IsParameter) {
    return true;
  } else {
    SawField = Kind == tok::semi;
    // A macro's name with no semicolon after it may stand for fields.
    AfterName = !SawField;
  }
  return false;
}

bool DefinitionDetector::seesWritten(const RawToken &Token) {
  if (!Token.isWord())
    return Token.isDirective() || sees(Token.Kind, /*IsParameter=*/true);
  // A typedef may name a macro's record, and a splice may hide a keyword.
  if (Token.isStaticAssert() || Token.Text == "typedef" ||
      Token.Text == "using" || Token.Text.contains('\\'))
    return true;
  const bool IsTag = llvm::is_contained(
      {"struct", "union", "class", "__interface"}, Token.Text);
  return sees(IsTag ? tok::kw_struct : tok::identifier, /*IsParameter=*/true);
}

} // namespace padlint
