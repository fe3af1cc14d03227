// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/shortcuts/BodySkipper.h"
#include "lex/DefinitionDetector.h"
#include "lex/RawTokens.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace padlint {

bool BodySkipper::isIgnored(const Decl &D) const {
  return !SystemHeaders &&
         Macros.getSourceManager().isInSystemHeader(D.getLocation());
}

void BodySkipper::noteDefinition(const TagDecl &Tag) {
  const auto *Class = dyn_cast<CXXRecordDecl>(&Tag);
  SawTemplate |= Class && Class->isDependentType() && !Class->isLambda() &&
                 !isIgnored(Tag);
}

/// Whether braces can still be counted after \p Directive, which is so if each
/// branch of an #if ends at the \p Depth where it began. \p Open has those
/// depths.
static bool followBranch(const RawToken &Directive, unsigned Depth,
                         SmallVectorImpl<unsigned> &Open) {
  const StringRef Name = Directive.directiveName();
  if (Name.starts_with("if")) {
    Open.push_back(Depth);
    return true;
  }
  if ((!Name.starts_with("el") && Name != "endif") || Open.empty() ||
      Open.back() != Depth)
    return false;
  if (Name == "endif")
    Open.pop_back();
  return true;
}

/// Reads \p Text up to \p To, or else to the brace that closes the body.
BodySkipper::Body BodySkipper::scan(StringRef Text, unsigned From,
                                    std::optional<unsigned> To) {
  RawTokens Tokens(Text, From);
  DefinitionDetector Detector;
  SmallVector<StringRef, 128> Words;
  SmallVector<unsigned> Branches;
  unsigned Found = 0;
  unsigned Depth = 1;
  bool HasDirectives = false;
  while (RawToken Token = Tokens.next()) {
    Depth += Token.is(tok::l_brace);
    Depth -= Token.is(tok::r_brace);
    if (To ? Token.Begin >= *To : Depth == 0) {
      Hazards.noteSkipped(Words, Found);
      return {Token.Begin, !Branches.empty(), HasDirectives};
    }
    if (Token.isDirective()) {
      HasDirectives = true;
      if (Detector.isOpen() || !followBranch(Token, Depth, Branches))
        break;
    } else if (Token.isWord()) {
      const IdentifierInfo *Name = Hazards.find(Token.Text);
      Words.push_back(Token.Text);
      Found |= Hazards.of(Name);
      Token.Kind = Name ? Name->getTokenID() : tok::identifier;
    }
    // The head of a definition is enough where it is written out.
    if ((Found & MacroHazards::Matters) || Token.isStaticAssert() ||
        Detector.sees(Token.Kind, /*IsParameter=*/true))
      break;
  }
  return {};
}

bool BodySkipper::shouldSkip(const Decl &Function) {
  const bool IsIgnored = isIgnored(Function);
  if (KeepsTemplates && (!IsIgnored || Function.isTemplated()))
    return false;
  // A constructor's initializers limit the order, and are skipped with its
  // body.
  if (!IsIgnored &&
      isa_and_nonnull<CXXConstructorDecl>(Function.getAsFunction()))
    return false;

  // Lexer is the only kind of PreprocessorLexer.
  auto *File = static_cast<Lexer *>(Macros.getCurrentFileLexer());
  if (!File)
    return IsIgnored;
  const StringRef Text = File->getBuffer();
  const unsigned Here = File->getCurrentBufferOffset();
  if (Macros.getCurrentLexer() != File) {
    // The body comes from a macro, whose use ends here.
    const auto [Holder, Start] =
        Macros.getSourceManager().getDecomposedExpansionLoc(
            Function.getBeginLoc());
    return IsIgnored ||
           (Function.getBeginLoc().isMacroID() && Holder == File->getFileID() &&
            !scan(Text, Start, Here).Matters);
  }
  if (Here == 0 || Text[Here - 1] != '{')
    return IsIgnored;

  const Body Found = scan(Text, Here, std::nullopt);
  if (!Found.Matters && !Found.HasDirectives)
    File->seek(Found.End, /*IsAtStartOfLine=*/false);
  // A library's local records are not reported, but a pragma in C may last.
  return !Found.Matters || (IsIgnored && Function.isTemplated());
}

} // namespace padlint
