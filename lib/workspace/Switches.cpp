// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "workspace/Switches.h"
#include "lex/RawTokens.h"

namespace padlint {

/// Adds the flags that make the condition of \p Directive come out as \p
/// Wanted.
static void addSwitches(StringRef Text, const RawToken &Directive, bool Wanted,
                        std::vector<std::string> &Into) {
  const StringRef Name = Directive.directiveName();
  bool IsNegated = Name.ends_with("ndef");
  RawTokens Tokens(Text, Name.end() - Text.begin());
  for (RawToken Token = Tokens.next(); Token && Token.Begin < Directive.end();
       Token = Tokens.next()) {
    // One side is enough.
    if (Token.is(Wanted ? clang::tok::pipepipe : clang::tok::ampamp))
      return;
    IsNegated ^= Token.is(clang::tok::exclaim);
    if (Token.isWord() && Token.Text != "defined")
      Into.push_back(
          ((Wanted != std::exchange(IsNegated, false) ? "-D" : "-U") +
           Token.Text)
              .str());
  }
}

std::vector<std::string>
findSwitches(StringRef Text, unsigned Position,
             llvm::function_ref<bool(unsigned)> IsTaken) {
  // For each open group, its directives so far.
  std::vector<SmallVector<RawToken, 2>> Groups;
  RawTokens Tokens(Text, 0);
  for (RawToken Token = Tokens.next(); Token && Token.Begin < Position;
       Token = Tokens.next()) {
    const StringRef Name = Token.isDirective() ? Token.directiveName() : "";
    if (Name.starts_with("if"))
      Groups.push_back({Token});
    else if (Name.starts_with("el") && !Groups.empty())
      Groups.back().push_back(Token);
    else if (Name == "endif" && !Groups.empty())
      Groups.pop_back();
  }
  std::vector<std::string> Flags;
  for (const ArrayRef<RawToken> Group : Groups)
    if (!IsTaken(Text.find('\n', Group.back().end()) + 1))
      for (const RawToken &Directive : Group)
        addSwitches(Text, Directive, &Directive == &Group.back(), Flags);
  return Flags;
}

} // namespace padlint
