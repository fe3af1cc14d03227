// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "workspace/Macros.h"
#include "lex/RawTokens.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace padlint {

void Macros::addFile(StringRef File, StringRef Text,
                     llvm::function_ref<bool(unsigned)> IsInactive) {
  if (!Text.contains("define"))
    return;
  RawTokens Tokens(Text, 0);
  for (RawToken Last, Token = Tokens.next(); Token;
       Last = std::exchange(Token, Tokens.next())) {
    const StringRef Name = Token.definedMacro();
    if (Name.empty())
      continue;
    size_t Begin = Name.end() - Text.begin();
    if (Text.substr(Begin).starts_with("("))
      Begin = std::min<size_t>(Text.find(')', Begin), Token.end() - 1) + 1;
    ByName[Name].push_back({File, Text, static_cast<unsigned>(Begin),
                            Token.end(), IsInactive(Token.Begin),
                            Last.isDirective() &&
                                Last.directiveName().starts_with("if") &&
                                Last.Text.contains(Name)});
  }
}

ArrayRef<Macros::Definition> Macros::definitionsOf(StringRef Name) const {
  const auto Found = ByName.find(Name);
  return Found == ByName.end() ? ArrayRef<Definition>()
                               : ArrayRef(Found->second);
}

/// Whether \p Macro may build a list, cast, take a size, call or assign.
bool Macros::hasCode(const Definition &Macro, llvm::StringSet<> &Seen) const {
  RawTokens Tokens(Macro.Text, Macro.Begin);
  for (RawToken Last, Token = Tokens.next(); Token && Token.Begin < Macro.End;
       Last = std::exchange(Token, Tokens.next())) {
    // The compilers' own words, such as __declspec, are reserved names.
    const bool IsCall = Token.is(tok::l_paren) && Last.isWord();
    if (IsCall && Last.Text.starts_with("__") &&
        !Last.Text.starts_with("__builtin"))
      return false;
    if (IsCall || Token.Text == "sizeof" ||
        llvm::is_contained({tok::l_brace, tok::comma, tok::star, tok::equal,
                            tok::plusplus, tok::minusminus, tok::plusequal,
                            tok::minusequal},
                           Token.Kind))
      return true;
    if (Token.isWord() && Seen.insert(Token.Text).second &&
        llvm::any_of(definitionsOf(Token.Text), [&](const Definition &Inner) {
          return hasCode(Inner, Seen);
        }))
      return true;
  }
  return false;
}

bool Macros::mayChangeMeaning(const Definition &Macro) const {
  llvm::StringSet<> Seen;
  if (Macro.IsInactive)
    return hasCode(Macro, Seen);
  // What -D gives in place of a list follows the old order.
  RawTokens Tokens(Macro.Text, Macro.Begin);
  int Parentheses = 0;
  for (RawToken Token = Tokens.next();
       Macro.IsDefault && Token && Token.Begin < Macro.End;
       Token = Tokens.next()) {
    Parentheses += Token.is(tok::l_paren) - Token.is(tok::r_paren);
    if (Token.is(tok::l_brace) || (Token.is(tok::comma) && !Parentheses))
      return true;
  }
  return false;
}

ArrayRef<Macros::Definition> Macros::alternativesOf(StringRef Name) const {
  if (!ByName.contains(Name))
    return {};
  const auto [Known, IsNew] = Alternatives.try_emplace(Name);
  llvm::SetVector<StringRef> Used;
  if (IsNew)
    Used.insert(Name);
  for (size_t Next = 0; Next < Used.size(); ++Next) {
    for (const Definition &Macro : definitionsOf(Used[Next])) {
      if (mayChangeMeaning(Macro))
        Known->second.push_back(Macro);
      RawTokens Tokens(Macro.Text, Macro.Begin);
      for (RawToken Token = Tokens.next();
           !Macro.IsInactive && Token && Token.Begin < Macro.End;
           Token = Tokens.next())
        Used.insert(Token.Text);
    }
  }
  return Known->second;
}

} // namespace padlint
