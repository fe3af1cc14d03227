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
  // The keyword alone is a macro's argument.
  if (!HasName && (Kind == tok::r_paren || Kind == tok::comma))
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
    if (Kind == tok::kw_struct || Kind == tok::kw_union ||
        Kind == tok::kw_class) {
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

} // namespace padlint
