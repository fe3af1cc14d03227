// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/unseen/Statements.h"

namespace tok = clang::tok;

namespace padlint {

namespace {
class Splitter {
public:
  Splitter(StringRef File, StringRef Text, const Vocabulary &Names,
           SightTest Sight, llvm::function_ref<void(const Statement &)> Visit)
      : File(File), Text(Text), Names(Names), Sight(Sight), Visit(Visit) {}

  void run();

private:
  struct State {
    Statement Current;
    /// The braces of lists that are open.
    unsigned Lists = 0;
  };

  void expand(StringRef Name, const TextToken &Use, llvm::StringSet<> &Expanded,
              std::vector<TextToken> &Into) const;
  std::vector<TextToken> read(unsigned Begin, unsigned End) const;
  bool opensList(ArrayRef<TextToken> Rest) const;
  void finish(bool OpensBlock);
  void followDirective(const RawToken &Directive);
  void split(ArrayRef<TextToken> Tokens);

  StringRef File;
  StringRef Text;
  const Vocabulary &Names;
  SightTest Sight;
  llvm::function_ref<void(const Statement &)> Visit;
  State Now;
  /// For each open #if, the state in which each of its branches starts.
  std::vector<State> Conditionals;
};
} // namespace

/// Adds the bodies of the macro \p Name, without putting in its arguments. Each
/// macro is spelled out once for a use, which bounds the work.
void Splitter::expand(StringRef Name, const TextToken &Use,
                      llvm::StringSet<> &Expanded,
                      std::vector<TextToken> &Into) const {
  if (Names.macros(Name).empty() || !Expanded.insert(Name).second)
    return;
  for (const MacroBody &Body : Names.macros(Name)) {
    RawTokens Tokens(Body.Text, Body.Begin);
    for (RawToken Token = Tokens.next(); Token && Token.Begin < Body.End;
         Token = Tokens.next()) {
      if (!Token.isDirective())
        Into.push_back(
            {Token, Body.File, Use.Position, Use.Unseen, /*IsFromMacro=*/true});
      if (Token.isWord())
        expand(Token.Text, Use, Expanded, Into);
    }
  }
}

std::vector<TextToken> Splitter::read(unsigned Begin, unsigned End) const {
  std::vector<TextToken> Result;
  RawTokens Tokens(Text, Begin);
  for (RawToken Token = Tokens.next(); Token && Token.Begin < End;
       Token = Tokens.next()) {
    const TextToken Use = Result.emplace_back(
        TextToken{Token, File, Token.Begin, Sight(Token.Begin)});
    if (llvm::StringSet<> Expanded; Use.Unseen && Use.isWord())
      expand(Use.Text, Use, Expanded, Result);
  }
  return Result;
}

/// \p Rest starts with a brace. A block has a semicolon, and a list has none.
bool Splitter::opensList(ArrayRef<TextToken> Rest) const {
  const std::vector<TextToken> &Before = Now.Current.Tokens;
  if (Now.Lists || (!Before.empty() && Before.back().is(tok::equal)))
    return true;
  if (!Before.empty() &&
      (Before.back().Text == "else" || Before.back().Text == "do"))
    return false;
  int Depth = 0;
  for (const TextToken &Token : Rest) {
    Depth += Token.is(tok::l_brace) - Token.is(tok::r_brace);
    if (!Depth || Token.is(tok::semi))
      return !Depth;
  }
  return false;
}

void Splitter::finish(bool OpensBlock) {
  Now.Current.OpensBlock = OpensBlock;
  if (!Now.Current.Tokens.empty())
    Visit(Now.Current);
  Now.Current.Tokens.clear();
  Now.Lists = 0;
}

void Splitter::followDirective(const RawToken &Directive) {
  const StringRef Name = Directive.directiveName();
  // A table can be long, and its branches are only more of its rows.
  if (Name.starts_with("if")) {
    Conditionals.push_back(Now.Lists ? State{{}, Now.Lists} : Now);
  } else if (Name.starts_with("el") && !Conditionals.empty() &&
             !Conditionals.back().Lists) {
    finish(/*OpensBlock=*/false);
    Now = Conditionals.back();
  } else if (Name == "endif" && !Conditionals.empty()) {
    Conditionals.pop_back();
  } else if (const auto Definition = readDefinition(File, Text, Directive);
             Definition && Sight(Definition->second.Begin)) {
    State Outside =
        std::exchange(Now, {{.Tokens = {}, .Macro = Definition->first}});
    split(read(Definition->second.Begin, Definition->second.End));
    Now = std::move(Outside);
  }
}

void Splitter::split(ArrayRef<TextToken> Tokens) {
  for (; !Tokens.empty(); Tokens = Tokens.drop_front()) {
    const TextToken &Token = Tokens.front();
    if (Token.isDirective()) {
      followDirective(Token);
    } else if (Token.is(tok::l_brace) && !opensList(Tokens)) {
      finish(/*OpensBlock=*/true);
      ++Now.Current.Depth;
    } else if (Token.is(tok::r_brace) && !Now.Lists) {
      finish(/*OpensBlock=*/false);
      Now.Current.Depth -= Now.Current.Depth != 0;
    } else if (Token.is(tok::semi) && !Now.Lists) {
      finish(/*OpensBlock=*/false);
    } else {
      Now.Lists += Token.is(tok::l_brace) - Token.is(tok::r_brace);
      std::vector<TextToken> &Held = Now.Current.Tokens;
      const bool IsMember = !Held.empty() && (Held.back().is(tok::period) ||
                                              Held.back().is(tok::arrow));
      Held.emplace_back(Token).IsMember = IsMember;
    }
  }
  finish(/*OpensBlock=*/false);
}

void Splitter::run() { split(read(0, Text.size())); }

void forEachStatement(StringRef File, StringRef Text, const Vocabulary &Names,
                      SightTest Sight,
                      llvm::function_ref<void(const Statement &)> Visit) {
  Splitter(File, Text, Names, Sight, Visit).run();
}

} // namespace padlint
