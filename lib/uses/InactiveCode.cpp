// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "uses/InactiveCode.h"
#include "lex/RawTokens.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace padlint {

namespace {
class RangeWatcher final : public PPCallbacks {
public:
  RangeWatcher(const SourceManager &Sources, InactiveRanges &Into)
      : Sources(Sources), Into(Into) {}

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    add(Range);
  }
  void MacroDefined(const Token &Name,
                    const MacroDirective *Directive) override {
    const MacroInfo &Macro = *Directive->getMacroInfo();
    if (llvm::any_of(Macro.tokens(),
                     [](const Token &T) { return T.is(tok::l_brace); }))
      add({Name.getLocation(), Macro.tokens().back().getEndLoc()});
  }

private:
  void add(SourceRange Range) {
    if (!Sources.isInSystemHeader(Range.getBegin()))
      Into.push_back(Range);
  }

  const SourceManager &Sources;
  InactiveRanges &Into;
};

class BranchTokens {
public:
  BranchTokens(const SourceManager &Sources, SourceRange Range)
      : Start(
            Sources.getLocForStartOfFile(Sources.getFileID(Range.getBegin()))),
        End(Sources.getFileOffset(Range.getEnd())),
        Tokens(Sources.getBufferData(Sources.getFileID(Range.getBegin())),
               Sources.getFileOffset(Range.getBegin())) {}

  RawToken nextOrDirective() {
    const RawToken Token = Tokens.next();
    return Token.Begin < End ? Token : RawToken();
  }
  RawToken next() {
    RawToken Token = nextOrDirective();
    while (Token.isDirective())
      Token = nextOrDirective();
    return Token;
  }
  /// Reads past the bracket that closes one that was just read.
  void skipBrackets() {
    for (int Depth = 1; Depth > 0;) {
      const RawToken Token = next();
      Depth = Token ? Depth + Token.nesting() : 0;
    }
  }
  SourceLocation at(unsigned Position) const {
    return Start.getLocWithOffset(static_cast<int>(Position));
  }
  SourceLocation locate(const RawToken &Token) const {
    return at(Token ? Token.Begin : End);
  }

private:
  SourceLocation Start;
  unsigned End;
  RawTokens Tokens;
};
} // namespace

void watchInactiveRanges(Preprocessor &Macros, InactiveRanges &Into) {
  Macros.addPPCallbacks(
      std::make_unique<RangeWatcher>(Macros.getSourceManager(), Into));
}

/// Reads to the end of the list that \p Tokens is in. Returns that end if some
/// element goes by position.
static std::optional<SourceLocation>
findPositionalElements(BranchTokens &Tokens) {
  bool Found = false;
  bool StartsElement = true;
  int Braces = 0;
  int Parentheses = 0;
  unsigned Count = 0;
  RawToken First;
  RawToken Token = Tokens.next();
  for (; Token && (Braces || !Token.is(tok::r_brace)); Token = Tokens.next()) {
    if (!Count++)
      First = Token;
    Found |= StartsElement &&
             !llvm::is_contained({tok::period, tok::l_square, tok::l_brace,
                                  tok::r_brace, tok::comma},
                                 Token.Kind);
    (Token.is(tok::l_brace) || Token.is(tok::r_brace) ? Braces : Parentheses) +=
        Token.nesting();
    StartsElement =
        Token.is(tok::l_brace) || (Token.is(tok::comma) && !Parentheses);
  }
  const bool IsZeroIdiom = Token && Count == 1 && First.Text == "0";
  return Found && !IsZeroIdiom ? std::optional(Tokens.locate(Token))
                               : std::nullopt;
}

static void addRecordType(QualType Type, SmallVectorImpl<QualType> &Into) {
  Type = Type.getNonReferenceType().getCanonicalType().getUnqualifiedType();
  if (recordOf(Type) && !llvm::is_contained(Into, Type))
    Into.push_back(Type);
}

InactiveCode::InactiveCode(const InactiveRanges &Ranges, UseRecorder &Uses)
    : Uses(Uses) {
  for (const SourceRange Range : Ranges)
    Branches.push_back({Range, {}, {}});
  std::ranges::sort(Branches, std::less(),
                    [](const Branch &B) { return B.Range.getBegin(); });
}

llvm::MutableArrayRef<InactiveCode::Branch>
InactiveCode::branchesIn(SourceRange Range) {
  if (Range.getBegin().isMacroID() ||
      !Uses.context().getSourceManager().isWrittenInSameFile(Range.getBegin(),
                                                             Range.getEnd()))
    return {};
  const auto First = llvm::partition_point(Branches, [&](const Branch &B) {
    return B.Range.getBegin() < Range.getBegin();
  });
  return llvm::MutableArrayRef(Branches)
      .drop_front(First - Branches.begin())
      .take_while(
          [&](const Branch &B) { return B.Range.getBegin() < Range.getEnd(); });
}

void InactiveCode::noteName(const TypeDecl &Name) {
  if (Branches.empty() || !Name.getIdentifier() || Name.isImplicit() ||
      !isa<RecordDecl, TypedefNameDecl>(Name))
    return;
  if (const QualType Type = Uses.context().getTypeDeclType(&Name);
      recordOf(Type))
    addRecordType(Type, Types[Name.getName()]);
}

void InactiveCode::noteFunction(const FunctionDecl &Function) {
  if (!Uses.context().getLangOpts().CPlusPlus)
    return;
  for (Branch &Inactive : branchesIn(Function.getSourceRange())) {
    addRecordType(Function.getReturnType(), Inactive.Nearby);
    for (const Decl *Local : Function.decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Local))
        addRecordType(Variable->getType(), Inactive.Nearby);
  }
}

void InactiveCode::noteList(const InitListExpr &List) {
  const ASTContext &Context = Uses.context();
  const SourceRange Braces(List.getSyntacticForm()->getLBraceLoc(),
                           List.getSyntacticForm()->getRBraceLoc());
  if (Braces.getBegin().isMacroID() && recordOf(List.getType()))
    addRecordType(List.getType(),
                  MacroTypes[Lexer::getImmediateMacroName(
                      Braces.getBegin(), Context.getSourceManager(),
                      Context.getLangOpts())]);
  for (Branch &Inactive : branchesIn(Braces))
    Inactive.Enclosing = List.getType();
}

void InactiveCode::blame(ArrayRef<QualType> Suspects, SourceRange Text) {
  for (const QualType Type : Suspects)
    Uses.addUnresolved(Type, Text, because(Code::InactiveInitializer));
}

/// What another definition of the macro initializes, or what a name such as
/// `POINT_INIT` suggests.
InactiveCode::TypeList InactiveCode::typesOfMacro(StringRef Name) const {
  TypeList Found = MacroTypes.lookup(Name);
  if (const auto [Stem, Rest] = Name.rsplit("_INIT"); Stem.size() < Name.size())
    for (const std::string &Spelling :
         {Stem.str(), Stem.lower(), Stem.lower() + "_t"})
      llvm::append_range(Found, Types.lookup(Spelling));
  return Found;
}

/// Finds `T x = {`, `T x{`, `T{`, `(T){` and `T(...) :`, for a T that names a
/// record. \p Named is what a list at the very start would be for.
void InactiveCode::searchDeclarations(SourceRange Range, TypeList Named) {
  BranchTokens Tokens(Uses.context().getSourceManager(), Range);
  bool IsHead = false;
  bool IsTypedef = false;
  RawToken Previous;
  for (RawToken Token = Tokens.next(); Token;
       Previous = std::exchange(Token, Tokens.next())) {
    const bool FollowsType = Types.contains(Previous.Text);
    IsTypedef |= Token.Text == "typedef";
    if (Token.isWord() && Named.empty()) {
      Named = Types.lookup(Token.Text);
      IsHead = llvm::is_contained({"struct", "union", "class"}, Previous.Text);
    } else if (Token.is(tok::l_brace) && !Named.empty()) {
      // `struct T {` defines T.
      const SourceLocation Begin = Tokens.locate(Token);
      if (const std::optional<SourceLocation> End =
              IsHead && FollowsType ? std::nullopt
                                    : findPositionalElements(Tokens))
        blame(Named, {Begin, *End});
      Named.clear();
    } else if (Token.is(tok::l_paren) && FollowsType) {
      Tokens.skipBrackets();
      if (Token = Tokens.next(); Token.is(tok::colon))
        Uses.addUnresolvedList(recordOf(Types.lookup(Previous.Text).front()),
                               {Tokens.locate(Token), Range.getEnd()},
                               because(Code::InactiveInitializer));
      Named.clear();
    } else if (Token.is(tok::semi) && std::exchange(IsTypedef, false) &&
               !Named.empty()) {
      Types[Previous.Text] = std::exchange(Named, {});
    } else if (llvm::is_contained(
                   {tok::semi, tok::star, tok::amp, tok::l_paren, tok::colon},
                   Token.Kind) ||
               (Token.is(tok::r_paren) && !FollowsType)) {
      Named.clear();
    }
  }
}

/// \p Range is a branch, or starts at the name in a macro's definition.
void InactiveCode::searchMacros(SourceRange Range) {
  BranchTokens Tokens(Uses.context().getSourceManager(), Range);
  RawToken Token = Tokens.nextOrDirective();
  if (Token.isWord()) {
    const StringRef Name = Token.Text;
    const unsigned NameEnd = Token.end();
    if (Token = Tokens.next();
        Token.is(tok::l_paren) && Token.Begin == NameEnd) {
      Tokens.skipBrackets();
      Token = Tokens.next();
    }
    searchDeclarations({Tokens.locate(Token), Range.getEnd()},
                       Token.is(tok::l_brace) ? typesOfMacro(Name)
                                              : TypeList());
    return;
  }
  for (; Token; Token = Tokens.nextOrDirective())
    if (Token.isDirective() && Token.directiveName() == "define" &&
        Token.Text.contains('{'))
      searchMacros({Tokens.at(Token.Begin + (Token.directiveName().end() -
                                             Token.Text.begin())),
                    Tokens.at(Token.end())});
  searchDeclarations(Range, {});
}

/// Finds `return {`, `f({`, `x = {` and `auto [`.
void InactiveCode::searchUntypedLists(const Branch &Inactive) {
  BranchTokens Tokens(Uses.context().getSourceManager(), Inactive.Range);
  RawToken Previous;
  for (RawToken Token = Tokens.next(); Token;
       Previous = std::exchange(Token, Tokens.next())) {
    const SourceLocation Begin = Tokens.locate(Token);
    if (Token.is(tok::l_square) &&
        (Previous.Text == "auto" || Previous.is(tok::amp) ||
         Previous.is(tok::ampamp)))
      blame(Inactive.Nearby, {Begin, Inactive.Range.getEnd()});
    else if (Token.is(tok::l_brace) &&
             llvm::is_contained({"return", "(", ",", "="}, Previous.Text))
      if (const std::optional<SourceLocation> End =
              findPositionalElements(Tokens))
        blame(Inactive.Nearby, {Begin, *End});
  }
}

void InactiveCode::finish() {
  for (const Branch &Inactive : Branches) {
    if (!recordOf(Inactive.Enclosing)) {
      searchMacros(Inactive.Range);
      searchUntypedLists(Inactive);
    } else if (BranchTokens Tokens(Uses.context().getSourceManager(),
                                   Inactive.Range);
               findPositionalElements(Tokens)) {
      blame(Inactive.Enclosing, Inactive.Range);
    }
  }
}

} // namespace padlint
