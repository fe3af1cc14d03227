// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/UnknownMacros.h"
#include "lex/RawTokens.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

std::vector<UnknownMacro> findUnknownMacros(const ASTContext &Context,
                                            SourceRange Range) {
  const SourceManager &Sources = Context.getSourceManager();
  const auto [File, Begin] =
      Sources.getDecomposedExpansionLoc(Range.getBegin());
  const unsigned End = Sources.getDecomposedExpansionLoc(Range.getEnd()).second;
  const StringRef Text = Sources.getBufferData(File);
  std::vector<RawToken> Tokens;
  RawTokens Lexer(Text, Begin);
  int Depth = 0;
  // What is in brackets is left out.
  for (RawToken Token = Lexer.next(); Token && Token.Begin < End;
       Token = Lexer.next()) {
    if (!Depth && !Token.isDirective())
      Tokens.push_back(Token);
    Depth = std::max(0, Depth + Token.nesting());
  }

  std::vector<UnknownMacro> Found;
  StringRef Container;
  bool InMember = false;
  for (size_t Index = 1; Index + 1 < Tokens.size(); ++Index) {
    const RawToken &Token = Tokens[Index];
    const bool IsKeyword = Tokens[Index - 1].is(tok::at);
    if (IsKeyword &&
        llvm::is_contained({"interface", "implementation", "protocol", "end"},
                           Token.Text))
      Container = Token.Text;
    else if (Token.is(tok::minus) || Token.is(tok::plus) ||
             (IsKeyword && Token.Text == "property"))
      InMember = true;
    else if (Token.is(tok::semi) || Token.is(tok::l_brace))
      InMember = false;

    const bool StartsLine =
        Text.take_front(Token.Begin).rtrim(" \t").ends_with("\n");
    if (!InMember && StartsLine && Token.isWord() &&
        Tokens[Index + 1].is(tok::l_paren) &&
        llvm::none_of(Token.Text, llvm::isLower) &&
        (Container == "interface" || Container == "implementation") &&
        !Context.Idents.get(Token.Text).hadMacroDefinition())
      Found.push_back(
          {Token.Text, Container == "implementation",
           Index + 2 < Tokens.size() && Tokens[Index + 2].is(tok::l_brace)});
  }
  return Found;
}

} // namespace padlint
