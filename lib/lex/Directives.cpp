// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lex/Directives.h"
#include "lex/RawTokens.h"
#include "llvm/ADT/StringSwitch.h"

namespace padlint {

std::vector<Directive> findDirectives(StringRef Text, unsigned Begin,
                                      unsigned End) {
  std::vector<Directive> Found;
  if (!Text.slice(Begin, End).contains('#'))
    return Found;
  RawTokens Tokens(Text, Begin);
  for (RawToken Token = Tokens.next(); Token && Token.Begin < End;
       Token = Tokens.next())
    if (Token.isDirective())
      Found.push_back(
          {llvm::StringSwitch<Directive::Kind>(Token.directiveName())
               .StartsWith("if", Directive::If)
               .StartsWith("el", Directive::Else)
               .Case("endif", Directive::EndIf)
               .Default(Directive::Other),
           Token.Begin});
  return Found;
}

bool ConditionTracker::isBalanced() const {
  unsigned Depth = 0;
  for (const Directive &D : Directives) {
    if (!Depth && (D.Is == Directive::Else || D.Is == Directive::EndIf))
      return false;
    Depth += D.Is == Directive::If;
    Depth -= D.Is == Directive::EndIf;
  }
  return Depth == 0;
}

ArrayRef<unsigned> ConditionTracker::at(unsigned Position) {
  for (; Next < Directives.size() && Directives[Next].Begin < Position;
       ++Next) {
    const Directive &D = Directives[Next];
    if (D.Is == Directive::If)
      Open.append({D.Begin, D.Begin + 1});
    else if (D.Is == Directive::Else && !Open.empty())
      Open.back() = D.Begin + 1;
    else if (D.Is == Directive::EndIf && !Open.empty())
      Open.pop_back_n(2);
  }
  return Open;
}

} // namespace padlint
