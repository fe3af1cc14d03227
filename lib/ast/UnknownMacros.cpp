// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/UnknownMacros.h"
#include "lex/RawTokens.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

/// The tokens from \p Begin to \p End, without what is in brackets.
static std::vector<RawToken> outermostTokens(StringRef Text, unsigned Begin,
                                             unsigned End) {
  std::vector<RawToken> Tokens;
  RawTokens Lexer(Text, Begin);
  int Depth = 0;
  for (RawToken Token = Lexer.next(); Token && Token.Begin < End;
       Token = Lexer.next()) {
    if (!Depth && !Token.isDirective())
      Tokens.push_back(Token);
    Depth = std::max(0, Depth + Token.nesting());
  }
  return Tokens;
}

static bool isUndefinedMacro(const RawToken &Token, const ASTContext &Context) {
  if (!Token.isWord() || !Token.Text.contains('_') ||
      llvm::any_of(Token.Text, llvm::isLower))
    return false;
  const IdentifierInfo &Name = Context.Idents.get(Token.Text);
  return !Name.hadMacroDefinition() && !Context.getTranslationUnitDecl()
                                            ->lookup(&Name)
                                            .find_first<TypeDecl>();
}

/// Whether \p Rest, after any more attributes, starts a container.
static bool precedesContainer(ArrayRef<RawToken> Rest) {
  Rest = Rest.drop_while([](const RawToken &Token) {
    return Token.is(tok::l_paren) ||
           (Token.isWord() && llvm::none_of(Token.Text, llvm::isLower));
  });
  return Rest.size() > 1 && Rest[0].is(tok::at) &&
         (Rest[1].Text == "interface" || Rest[1].Text == "protocol");
}

/// The role of a macro between \p Previous and \p Rest, which follows its
/// arguments, at the start of a member or \p InMember.
static std::optional<UnknownMacro::Role>
findRole(const RawToken &Previous, ArrayRef<RawToken> Rest, bool HasArguments,
         StringRef Container, bool InMember) {
  const RawToken &Next = Rest.front();
  if (InMember) {
    const bool IsLast =
        Next.is(tok::semi) || Next.is(tok::l_brace) ||
        (Next.isWord() && llvm::none_of(Next.Text, llvm::isLower));
    return IsLast && (Previous.isWord() ||
                      (Previous.is(tok::l_paren) && HasArguments))
               ? std::optional(UnknownMacro::Attribute)
               : std::nullopt;
  }
  if (Container != "interface" && Container != "implementation")
    return precedesContainer(Rest) ? std::optional(UnknownMacro::Attribute)
                                   : std::nullopt;
  // Otherwise it may be a type, or the `extern` of a variable.
  if (!HasArguments && Next.isWord())
    return std::nullopt;
  if (Container == "interface")
    return UnknownMacro::InterfaceMember;
  return Next.is(tok::l_brace) ? UnknownMacro::MethodHead
                               : UnknownMacro::ImplementationMember;
}

std::vector<UnknownMacro> findUnknownMacros(const ASTContext &Context,
                                            SourceRange Range) {
  const SourceManager &Sources = Context.getSourceManager();
  const auto [File, Begin] =
      Sources.getDecomposedExpansionLoc(Range.getBegin());
  const StringRef Text = Sources.getBufferData(File);
  const std::vector<RawToken> Tokens = outermostTokens(
      Text, Begin,
      Sources.getDecomposedExpansionLoc(Range.getEnd()).second + 1);

  std::vector<UnknownMacro> Found;
  StringRef Container;
  bool InMember = false;
  RawToken Previous;
  for (ArrayRef<RawToken> Rest = Tokens; Rest.size() > 1;
       Previous = Rest.front(), Rest = Rest.drop_front()) {
    const RawToken &Token = Rest.front();
    const bool IsKeyword = Previous.is(tok::at);
    if (IsKeyword &&
        llvm::is_contained({"interface", "implementation", "protocol", "end"},
                           Token.Text))
      Container = Token.Text;
    else if (Token.is(tok::minus) || Token.is(tok::plus) ||
             (IsKeyword && Token.Text == "property"))
      InMember = true;
    else if (Token.is(tok::semi) || Token.is(tok::l_brace))
      InMember = false;

    const StringRef Before = Text.take_front(Token.Begin).rtrim(" \t");
    const bool StartsLine = Before.empty() || Before.ends_with("\n");
    const bool HasArguments = Rest[1].is(tok::l_paren) && Rest.size() > 2;
    if (!isUndefinedMacro(Token, Context))
      continue;
    const std::optional<UnknownMacro::Role> Is =
        findRole(Previous, Rest.drop_front(HasArguments ? 2 : 1), HasArguments,
                 Container, InMember);
    if (Is && (StartsLine || Is == UnknownMacro::Attribute))
      Found.push_back({Token.Text, Sources.getComposedLoc(File, Token.Begin),
                       *Is, HasArguments});
  }
  return Found;
}

} // namespace padlint
