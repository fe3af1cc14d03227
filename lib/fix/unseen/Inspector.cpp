// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/unseen/Inspector.h"
#include "llvm/ADT/SetOperations.h"

namespace tok = clang::tok;

namespace padlint {

/// In tokens. It keeps the work linear in a table that has no semicolon.
static constexpr size_t LongestDeclarator = 64;

/// The tokens from the bracket that starts \p Rest to the one that closes it.
static ArrayRef<TextToken> takeBrackets(ArrayRef<TextToken> Rest) {
  int Depth = 0;
  for (const auto &[Index, Token] : llvm::enumerate(Rest)) {
    Depth += Token.nesting();
    if (Depth <= 0)
      return Rest.take_front(Index + 1);
  }
  return Rest;
}

static const TextToken *firstUnseen(ArrayRef<TextToken> Some) {
  const auto *Found =
      llvm::find_if(Some, [](const TextToken &Token) { return Token.Unseen; });
  return Found == Some.end() ? nullptr : Found;
}

static bool hasWord(ArrayRef<TextToken> Some, StringRef Word) {
  return llvm::any_of(
      Some, [&](const TextToken &Token) { return Token.Text == Word; });
}

Meaning Inspector::meaningOf(const TextToken &Token) const {
  if (!Token.isWord())
    return {};
  if (const auto Local = Locals.find(Token.Text);
      Local != Locals.end() && !Token.IsMember && Local->second.all().empty())
    return {};
  Meaning Found =
      Names.lookUp(Token.Text, File, Token.Position, Token.IsMember);
  for (const llvm::StringMap<Meaning> *Scope : {&Globals, &Locals})
    if (const auto Declared = Scope->find(Token.Text);
        Declared != Scope->end() && (!Token.IsMember || Scope == &Globals))
      Found.add(Declared->second);
  return Found;
}

Meaning Inspector::meaningOf(Tokens Some) const {
  Meaning Found;
  for (const TextToken &Token : Some)
    Found.add(meaningOf(Token));
  return Found;
}

void Inspector::suspect(SiteSet Sites, Code What, const TextToken &At,
                        Suspicion::Strength Is) {
  if (Sites.empty())
    return;
  const TextPosition Place = Positions.at(At.Position);
  Out.push_back(
      {std::move(Sites),
       {{What, {}, {because(*At.Unseen)}}, {File.str(), Place.Line + 1}},
       At.Position,
       Is});
}

static bool followsPlainType(ArrayRef<TextToken> Before) {
  while (!Before.empty() && Before.back().is(tok::star))
    Before = Before.drop_back();
  return !Before.empty() &&
         llvm::is_contained({"char", "short", "int", "long", "unsigned",
                             "float", "double", "bool", "size_t"},
                            Before.back().Text);
}

/// Takes each name that follows a record's type, or a comma after one, for a
/// variable, a typedef or a function of that type.
void Inspector::learnDeclarations(const Statement &S) {
  const bool IsTypedef = hasWord(S.Tokens, "typedef");
  llvm::StringMap<Meaning> &Scope =
      (S.Depth || S.OpensBlock) && !InRecord ? Locals : Globals;
  // The type of the declaration at each level of brackets, and whether a name
  // may come.
  SmallVector<SiteSet> Types(1);
  bool ExpectsName = false;
  for (const auto &[Index, Token] : llvm::enumerate(S.Tokens)) {
    const bool IsCalled =
        Index + 1 < S.Tokens.size() && S.Tokens[Index + 1].is(tok::l_paren);
    const SiteSet Named =
        Token.Text == "auto"
            ? meaningOf(Tokens(S.Tokens).drop_front(Index).take_front(
                            LongestDeclarator))
                  .all()
            : meaningOf(Token).Types;
    if (Token.isWord() && ExpectsName && Token.Text != "const" &&
        !Token.IsFromMacro &&
        (Named.empty() || !S.Tokens[Index - 1].is(tok::comma))) {
      Meaning &Declared = Scope[Token.Text];
      llvm::set_union(IsTypedef ? Declared.Types : Declared.Objects,
                      Types.back());
      ExpectsName = false;
    } else if (!Named.empty()) {
      Types.back() = Named;
      ExpectsName = true;
    } else if (Token.nesting() > 0) {
      Types.emplace_back();
      ExpectsName = false;
    } else if (Token.nesting() < 0 && Types.size() > 1) {
      Types.pop_back();
      ExpectsName = false;
    } else if (Token.is(tok::comma)) {
      if (Types.size() > 1)
        Types.back().clear();
      ExpectsName = !Types.back().empty();
    } else if (Token.is(tok::equal)) {
      ExpectsName = false;
    }
    // A local number or string hides whatever else has its name.
    if (Token.isWord() && !IsCalled && !InRecord && &Scope == &Locals &&
        followsPlainType(Tokens(S.Tokens).take_front(Index)))
      Locals.try_emplace(Token.Text);
    if (IsCalled && Token.isWord() && !S.Depth && Types.size() == 1)
      learnFunction(Tokens(S.Tokens).drop_front(Index), Types.back());
  }
}

/// \p Declarator starts with the function's name.
void Inspector::learnFunction(Tokens Declarator, const SiteSet &Result) {
  const SiteSet Parameters =
      meaningOf(takeBrackets(Declarator.drop_front())).Types;
  SiteSet &Involved = Globals[Declarator.front().Text].Functions;
  llvm::set_union(Involved, Parameters);
  llvm::set_union(Involved, Result);
  if (!Result.empty())
    llvm::set_union(Locals["return"].Objects, Result);
}

/// The first unseen value of \p List that goes by its position. In C++,
/// designators must follow the order of the fields too.
static const TextToken *findPositionalValue(ArrayRef<TextToken> List,
                                            bool IsCXX) {
  if (List.size() == 3 && List[1].Text == "0")
    return nullptr;
  int Parentheses = 0;
  for (const auto [Before, Token] : llvm::zip(List, List.drop_front())) {
    if (!Before.is(tok::l_brace) && !Before.is(tok::r_brace))
      Parentheses += Before.nesting();
    const bool StartsValue =
        Before.is(tok::l_brace) || (Before.is(tok::comma) && !Parentheses);
    const bool IsPositional =
        !llvm::is_contained({tok::period, tok::l_square, tok::l_brace,
                             tok::r_brace, tok::comma},
                            Token.Kind) ||
        (IsCXX && Token.is(tok::period) && Before.is(tok::comma));
    const bool IsZero = Token.Text == "0" && Before.is(tok::l_brace) &&
                        &Token != &List.back() &&
                        std::next(&Token)->is(tok::r_brace);
    if (StartsValue && IsPositional && !IsZero && Token.Unseen)
      return &Token;
  }
  return nullptr;
}

/// The records that \p List, which starts at token \p Open of \p S, may be for.
SiteSet Inspector::findListOwners(const Statement &S, size_t Open,
                                  Tokens List) const {
  const Tokens Before = Tokens(S.Tokens).take_front(Open);
  const TextToken &Brace = List.front();
  SiteSet Sites = meaningOf(Before.take_front(LongestDeclarator)).all();
  llvm::set_union(Sites, meaningOf(Before.take_back(LongestDeclarator)).all());
  for (const auto [Token, Next] : llvm::zip(List, List.drop_front()))
    if (Next.is(tok::r_paren) || Next.is(tok::l_brace))
      llvm::set_union(Sites, meaningOf(Token).Types);
  if (Sites.empty() && Brace.Unseen == Code::InTemplate)
    Sites = Names.lookUp("", File, Brace.Position).Objects;
  if (Sites.empty() && !S.Macro.empty() && !Open) {
    // Another definition of the macro tells, or else the record that it
    // follows.
    for (const MacroBody &Other : Names.macros(S.Macro))
      llvm::set_union(
          Sites,
          Names.ownersOfList(Other.File, Other.Text.find('{', Other.Begin)));
    if (Sites.empty())
      Sites = Names.recordBefore(File, Brace.Position);
  }

  // A list that a parse has seen is mended for the record that it saw.
  const SiteSet Owners =
      Brace.Unseen ? Names.ownersOfList(Brace.File, Brace.Begin) : SiteSet();
  if (!Owners.empty() &&
      (!Brace.IsFromMacro || Sites.empty() ||
       !llvm::set_intersection(Owners, Names.withParts(Sites)).empty()))
    return {};
  llvm::set_union(Sites, Owners);
  Sites = Names.withParts(std::move(Sites));
  std::erase_if(Sites,
                [&](SiteId Site) { return !Names.mayBeAggregate(Site); });
  return Sites;
}

void Inspector::inspectLists(const Statement &S) {
  const Tokens All = S.Tokens;
  const bool IsCXX = Names.hasCXX();
  for (size_t Index = 0; Index < All.size(); ++Index) {
    const TextToken &Token = All[Index];
    if (Token.is(tok::l_square) && Token.Unseen && Index &&
        hasWord(All.take_front(Index).take_back(2), "auto"))
      suspect(meaningOf(All).all(), Code::UnseenInitializer, Token);
    if (!Token.is(tok::l_brace))
      continue;
    const Tokens List = takeBrackets(All.drop_front(Index));
    const bool IsEnum =
        Index && !All[Index - 1].is(tok::equal) &&
        hasWord(All.take_front(Index).take_back(LongestDeclarator), "enum");
    if (const TextToken *Value =
            IsEnum ? nullptr : findPositionalValue(List, IsCXX))
      suspect(findListOwners(S, Index, List), Code::UnseenInitializer, *Value);
    Index += List.size() - 1;
  }
}

/// Finds `T(...) ... : x(...)`. A template's is read whether or not it is used.
void Inspector::inspectConstructor(Tokens All) {
  for (size_t Index = 0; Index + 1 < All.size(); ++Index) {
    if (!All[Index + 1].is(tok::l_paren) ||
        (Index && All[Index - 1].is(tok::question)))
      continue;
    const Tokens After = All.drop_front(
        Index + 1 + takeBrackets(All.drop_front(Index + 1)).size());
    const Tokens List =
        After.drop_while([](const TextToken &Token) { return Token.isWord(); });
    const TextToken *Unseen = !List.empty() && List.front().is(tok::colon)
                                  ? firstUnseen(List)
                                  : nullptr;
    if (Unseen && Unseen->Unseen != Code::InTemplate)
      suspect(meaningOf(All[Index]).Types, Code::UnseenConstructor, *Unseen);
  }
}

/// The name that \p Operand comes down to, as `b` in `(void *)&a->b[i]`.
static const TextToken *lastName(ArrayRef<TextToken> Operand) {
  const TextToken *Name = nullptr;
  for (; !Operand.empty(); Operand = Operand.drop_front()) {
    const TextToken &Token = Operand.front();
    if (Token.Text == "sizeof" ||
        (Name && Token.is(tok::l_paren) && Name == &Token - 1))
      return nullptr;
    if (Token.is(tok::l_square))
      Operand = Operand.drop_front(takeBrackets(Operand).size() - 1);
    else if (Token.isWord() && !Token.IsFromMacro)
      Name = &Token;
  }
  return Name;
}

/// A record is suspect if it goes to a function that does not take its type,
/// and either that function is unknown or the record's size goes along.
void Inspector::inspectCall(const TextToken &Callee, Tokens Arguments) {
  const std::optional<FunctionRole> Role = Known.roleOf(Callee.Text);
  const bool IsKeyword = llvm::is_contained(
      {"if", "while", "for", "switch", "return", "sizeof", "assert", "typeof",
       "__typeof__", "decltype", "offsetof", "defined", "move"},
      Callee.Text);
  const Meaning OfCallee = meaningOf(Callee);
  if (IsKeyword || !OfCallee.Types.empty() ||
      (Role && Role != FunctionRole::Reads))
    return;
  const bool IsOurs =
      Names.isDefined(Callee.Text) || !Names.macros(Callee.Text).empty() ||
      Globals.contains(Callee.Text) || !OfCallee.Functions.empty();
  SiteSet Measured;
  for (const auto &[Index, Token] : llvm::enumerate(Arguments))
    if (Token.Text == "sizeof")
      llvm::set_union(
          Measured,
          meaningOf(Arguments.drop_front(Index).take_until(
                        [](const TextToken &T) { return T.is(tok::comma); }))
              .all());

  SiteSet Sites;
  for (Tokens Rest = Arguments; !Rest.empty();) {
    int Depth = 0;
    const Tokens Operand = Rest.take_until([&](const TextToken &T) {
      return !(Depth += T.nesting()) && T.is(tok::comma);
    });
    Rest = Rest.drop_front(std::min(Rest.size(), Operand.size() + 1));
    if (const TextToken *Name = lastName(Operand))
      llvm::set_union(Sites, meaningOf(*Name).Objects);
  }
  llvm::set_subtract(Sites, OfCallee.Functions);
  if (IsOurs && Callee.Unseen == Code::InOmittedFile &&
      OfCallee.Functions.empty())
    suspect(Sites, Code::UnseenBytes, Callee, Suspicion::Faint);
  suspect(Names.withParts(llvm::set_intersection(Sites, Measured)),
          Code::UnseenBytes, Callee, Suspicion::Firm);
  if (!IsOurs)
    suspect(Names.withParts(std::move(Sites)), Code::UnseenBytes, Callee);
}

void Inspector::inspectAddresses(Tokens All) {
  for (const auto &[Index, Token] : llvm::enumerate(All)) {
    // What a template does with an address depends on types that are not known.
    if (!Token.Unseen || Token.Unseen == Code::InTemplate ||
        Token.Unseen == Code::InUnusedMacro || Index + 2 >= All.size())
      continue;
    const Tokens Rest = All.drop_front(Index + 1);
    if (Token.isWord() && Rest.front().is(tok::l_paren))
      inspectCall(Token, takeBrackets(Rest).drop_front());

    // `(unsigned char *)&x`, or `reinterpret_cast<char *>(&x)`.
    const bool EndsCast =
        Index && Token.is(tok::star) &&
        (Rest.front().is(tok::r_paren) || Rest.front().is(tok::greater));
    if (!EndsCast || !llvm::is_contained({"char", "uint8_t", "u8", "byte",
                                          "uint32_t", "int", "long"},
                                         All[Index - 1].Text))
      continue;
    const Tokens Operand = Rest.drop_front().take_while([](const TextToken &T) {
      return T.isWord() ||
             llvm::is_contained(
                 {tok::amp, tok::arrow, tok::period, tok::l_paren}, T.Kind);
    });
    if (const TextToken *Name =
            hasWord(All.drop_front(Index).take_front(LongestDeclarator),
                    "offsetof")
                ? nullptr
                : lastName(Operand))
      suspect(Names.withParts(meaningOf(*Name).Objects), Code::UnseenBytes,
              Token);
  }
}

/// Finds the records that are used whole, and not for one of their fields.
void Inspector::inspectHandovers(Tokens All) {
  for (const auto &[Index, Token] : llvm::enumerate(All)) {
    const bool EndsOperand =
        Index + 1 == All.size() ||
        llvm::is_contained({tok::comma, tok::r_paren, tok::r_brace},
                           All[Index + 1].Kind);
    if (EndsOperand && (Token.Unseen == Code::InBranch ||
                        Token.Unseen == Code::InDroppedArgument))
      suspect(Names.withParts(meaningOf(Token).Objects), Code::UnseenBytes,
              Token, Suspicion::Faint);
  }
}

void Inspector::inspect(const Statement &S) {
  if (!S.Depth && S.Macro.empty()) {
    Locals.clear();
    InRecord =
        S.OpensBlock && llvm::none_of(S.Tokens, [](const TextToken &Token) {
          return Token.is(tok::l_paren);
        });
  }
  if (!firstUnseen(S.Tokens))
    return;
  learnDeclarations(S);
  inspectLists(S);
  inspectConstructor(S.Tokens);
  // At the top of a file, parentheses hold parameters.
  if (S.Depth || !S.Macro.empty())
    inspectAddresses(S.Tokens);
  if (S.Depth && !InRecord)
    inspectHandovers(S.Tokens);
}

} // namespace padlint
