// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "frontend/InactiveCode.h"
#include "frontend/RawTokens.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace padlint {

static constexpr StringRef Reason =
    "an initializer is in an inactive #if branch";

namespace {
class RangeWatcher final : public PPCallbacks {
public:
  RangeWatcher(const SourceManager &Sources, InactiveRanges &Into)
      : Sources(Sources), Into(Into) {}

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    if (!Sources.isInSystemHeader(Range.getBegin()))
      Into.push_back(Range);
  }

private:
  const SourceManager &Sources;
  InactiveRanges &Into;
};

/// The tokens of a range, without directives.
class BranchTokens {
public:
  BranchTokens(const SourceManager &Sources, SourceRange Range)
      : Start(Range.getBegin().getLocWithOffset(
            -static_cast<int>(Sources.getFileOffset(Range.getBegin())))),
        End(Sources.getFileOffset(Range.getEnd())),
        Tokens(Sources.getBufferData(Sources.getFileID(Range.getBegin())),
               Sources.getFileOffset(Range.getBegin())) {}

  RawToken next() {
    RawToken Token = Tokens.next();
    while (Token.isDirective())
      Token = Tokens.next();
    return Token.Begin < End ? Token : RawToken();
  }
  SourceLocation locate(const RawToken &Token) const {
    return Start.getLocWithOffset(static_cast<int>(Token ? Token.Begin : End));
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

InactiveCode::InactiveCode(const InactiveRanges &Ranges, UseRecorder &Uses)
    : Uses(Uses) {
  for (const SourceRange Range : Ranges)
    Branches.push_back({Range, {}});
  std::ranges::sort(Branches, std::less(),
                    [](const Branch &B) { return B.Range.getBegin(); });
}

void InactiveCode::noteName(const TypeDecl &Name) {
  if (Branches.empty() || !Name.getIdentifier() || Name.isImplicit() ||
      !isa<RecordDecl, TypedefNameDecl>(Name))
    return;
  const QualType Type =
      Uses.context().getTypeDeclType(&Name).getCanonicalType();
  if (recordOf(Type) && !llvm::is_contained(Types[Name.getName()], Type))
    Types[Name.getName()].push_back(Type);
}

void InactiveCode::noteList(const InitListExpr &List) {
  const InitListExpr &Written = *List.getSyntacticForm();
  if (Written.getLBraceLoc().isMacroID() ||
      !Uses.context().getSourceManager().isWrittenInSameFile(
          Written.getLBraceLoc(), Written.getRBraceLoc()))
    return;
  for (auto It = llvm::partition_point(Branches,
                                       [&](const Branch &B) {
                                         return B.Range.getBegin() <
                                                Written.getLBraceLoc();
                                       });
       It != Branches.end() && It->Range.getBegin() < Written.getRBraceLoc();
       ++It)
    It->Enclosing = List.getType();
}

/// Finds `T x = {`, `T x{`, `T{` and `(T){`, for a T that names a record.
void InactiveCode::searchDeclarations(const Branch &Inactive) {
  BranchTokens Tokens(Uses.context().getSourceManager(), Inactive.Range);
  ArrayRef<QualType> Named;
  bool IsHead = false;
  RawToken Previous;
  for (RawToken Token = Tokens.next(); Token;
       Previous = std::exchange(Token, Tokens.next())) {
    if (const auto Known = Token.isWord() && Named.empty()
                               ? Types.find(Token.Text)
                               : Types.end();
        Known != Types.end()) {
      Named = Known->second;
      IsHead = Previous.Text == "struct" || Previous.Text == "union" ||
               Previous.Text == "class";
    } else if (Token.is(tok::l_brace) && !Named.empty()) {
      // `struct T {` defines T.
      const bool Defines = IsHead && Types.contains(Previous.Text);
      const SourceLocation Begin = Tokens.locate(Token);
      if (const std::optional<SourceLocation> End =
              Defines ? std::nullopt : findPositionalElements(Tokens))
        for (const QualType Type : Named)
          Uses.addUnresolved(Type, {Begin, *End}, Reason);
      Named = {};
    } else if (llvm::is_contained(
                   {tok::semi, tok::star, tok::amp, tok::l_paren, tok::colon},
                   Token.Kind) ||
               (Token.is(tok::r_paren) && !Types.contains(Previous.Text))) {
      Named = {};
    }
  }
}

void InactiveCode::finish() {
  for (const Branch &Inactive : Branches) {
    if (!recordOf(Inactive.Enclosing))
      searchDeclarations(Inactive);
    else if (BranchTokens Tokens(Uses.context().getSourceManager(),
                                 Inactive.Range);
             findPositionalElements(Tokens))
      Uses.addUnresolved(Inactive.Enclosing, Inactive.Range, Reason);
  }
}

} // namespace padlint
