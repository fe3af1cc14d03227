// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "workspace/Outline.h"
#include "lex/RawTokens.h"

using namespace clang;

namespace padlint {

Outline outline(StringRef Text, llvm::function_ref<bool(unsigned)> Counts) {
  Outline Found;
  // The word before each open parenthesis, and before the last that has closed.
  SmallVector<StringRef> Callees;
  StringRef Closed;
  unsigned FunctionDepth = 0;
  RawToken BeforeLast;
  RawTokens Tokens(Text, 0);
  for (RawToken Last, Token = Tokens.next(); Token;
       BeforeLast = std::exchange(Last, std::exchange(Token, Tokens.next()))) {
    if (!Counts(Token.Begin))
      continue;
    FunctionDepth +=
        Token.is(tok::l_brace) && (FunctionDepth || !Closed.empty());
    FunctionDepth -= Token.is(tok::r_brace) && FunctionDepth;
    if (Token.isWord() && (Last.Text == "enum" || BeforeLast.Text == "enum"))
      Found.Constants.insert(Token.Text);
    if (Token.is(tok::equal) && !FunctionDepth)
      Found.Constants.insert(Last.Text);
    if (Token.isDirective()) {
      Found.Functions.insert(Token.definedMacro());
      Found.Constants.insert(Token.definedMacro());
      Found.HasComputedInclude |=
          Token.directiveName() == "include" &&
          Token.Text.find_first_of("\"<") == StringRef::npos;
    } else if (Token.is(tok::l_paren)) {
      Callees.push_back(Last.Text);
    } else if (Token.is(tok::r_paren) && !Callees.empty()) {
      Closed = Callees.pop_back_val();
    } else if (Token.is(tok::l_brace)) {
      Found.Functions.insert(std::exchange(Closed, ""));
      if (BeforeLast.Text == "struct" || BeforeLast.Text == "class")
        Found.Records.insert(Last.Text);
    } else if (Token.is(tok::semi)) {
      Closed = "";
    }
  }
  Found.Functions.erase("");
  Found.Constants.erase("");
  return Found;
}

} // namespace padlint
