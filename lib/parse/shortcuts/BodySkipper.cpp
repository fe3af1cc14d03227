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

/// Jumps to the closing brace if the text of the body, which starts where \p
/// File stands, shows that nothing in it matters.
bool BodySkipper::jumpOverText(Lexer &File) {
  RawTokens Tokens(File.getBuffer(), File.getCurrentBufferOffset());
  DefinitionDetector Detector;
  SmallVector<StringRef, 128> Words;
  unsigned Found = 0;
  unsigned Depth = 1;
  while (const RawToken Token = Tokens.next()) {
    Depth += Token.is(tok::l_brace);
    Depth -= Token.is(tok::r_brace);
    if (Depth == 0) {
      Hazards.noteSkipped(Words, Found);
      File.seek(Token.Begin, /*IsAtStartOfLine=*/false);
      return true;
    }
    if (Token.isWord()) {
      const IdentifierInfo *Name = Hazards.find(Token.Text);
      Words.push_back(Token.Text);
      Found |= Hazards.of(Name).Hazards;
      // A macro may hold the rest of a definition.
      if (Name && Name->hasMacroDefinition() && Detector.isOpen())
        break;
    }
    if ((Found & MacroHazards::Matters) || Detector.seesWritten(Token))
      break;
  }
  return false;
}

/// Looks ahead to the end of the body, with its macros expanded.
bool BodySkipper::tokensMatter() {
  DefinitionDetector Detector;
  bool IsWrittenOut = false;
  // The parser may stand at the `try` of a function-try-block.
  if (Macros.LookAhead(0).is(tok::l_brace))
    return true;
  for (unsigned Depth = 1, Index = 0; Depth; ++Index) {
    const Token &Next = Macros.LookAhead(Index);
    Depth += Next.is(tok::l_brace);
    Depth -= Next.is(tok::r_brace);
    if (Next.is(tok::l_brace))
      IsWrittenOut = Next.getLocation().isFileID();
    // A pragma that the parser must act on comes as an annotation.
    if (Next.isAnnotation() ||
        Next.isOneOf(tok::eof, tok::kw_static_assert, tok::kw__Static_assert) ||
        Detector.sees(Next.getKind(), IsWrittenOut))
      return true;
  }
  return false;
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

  // Lexer is the only kind of PreprocessorLexer. There is none within a macro.
  auto *File = static_cast<Lexer *>(Macros.getCurrentLexer());
  const bool IsAtBrace = File && File->getBuffer()
                                     .take_front(File->getCurrentBufferOffset())
                                     .ends_with("{");
  if (IsAtBrace && !ExpandsAll && jumpOverText(*File))
    return true;
  // A library's local records are not reported, but a pragma in C may last.
  if (IsIgnored && Macros.getLangOpts().CPlusPlus &&
      (!IsAtBrace || Function.isTemplated()))
    return true;
  return (IsAtBrace || !File) && !tokensMatter();
}

} // namespace padlint
