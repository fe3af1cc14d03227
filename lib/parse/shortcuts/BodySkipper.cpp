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
  SawTemplate = SawTemplate ||
                (Class && Class->isDependentType() &&
                 llvm::hasNItemsOrMore(Class->fields(), 2) && !isIgnored(Tag));
}

/// Earlier definitions count too, since the hider asks at the end of the file.
bool BodySkipper::matters(const IdentifierInfo &Name) {
  if (!Name.hadMacroDefinition())
    return false;
  for (const MacroDirective *Change =
           Macros.getLocalMacroDirectiveHistory(&Name);
       Change; Change = Change->getPrevious())
    if (const auto *Definition = dyn_cast<DefMacroDirective>(Change);
        Definition && matters(*Definition->getInfo()))
      return true;
  return false;
}

bool BodySkipper::mayDefineRecord(StringRef Word) {
  const auto Known = Macros.getIdentifierTable().find(Word);
  return Known != Macros.getIdentifierTable().end() && matters(*Known->second);
}

/// Whether \p Macro may define a record, change the packing, or hide a brace
/// from scan().
bool BodySkipper::matters(const MacroInfo &Macro) {
  if (const auto [Known, IsNew] = KnownMacros.try_emplace(&Macro, false);
      !IsNew)
    return Known->second;
  DefinitionDetector Detector;
  int Depth = 0;
  const bool Defines = llvm::any_of(Macro.tokens(), [&](const Token &T) {
    const IdentifierInfo *Name = T.getIdentifierInfo();
    const bool IsParameter = Name && Macro.getParameterNum(Name) >= 0;
    Depth += T.is(tok::l_brace) - T.is(tok::r_brace);
    return Detector.sees(T.getKind(), IsParameter) ||
           (Name && !IsParameter &&
            (Name->isStr("_Pragma") || Name->isStr("__pragma") ||
             matters(*Name)));
  });
  return KnownMacros[&Macro] = Defines || Depth != 0;
}

/// Reads \p Text up to \p To, or else to the brace that closes the body.
BodySkipper::Body BodySkipper::scan(StringRef Text, unsigned From,
                                    std::optional<unsigned> To) {
  Body Result;
  RawTokens Tokens(Text, From);
  DefinitionDetector Detector;
  const IdentifierTable &Names = Macros.getIdentifierTable();
  unsigned Depth = 1;
  while (RawToken Token = Tokens.next()) {
    Depth += Token.is(tok::l_brace);
    Depth -= Token.is(tok::r_brace);
    if (To ? Token.Begin >= *To : Depth == 0) {
      Result.End = Token.Begin;
      return Result;
    }
    if (Token.isDirective()) {
      Result.HasDirectives = true;
      const StringRef Name = Token.directiveName();
      if (Name == "include" || Name == "import" || Token.Text.contains('{'))
        break;
    } else if (const auto Known =
                   Token.isWord() ? Names.find(Token.Text) : Names.end();
               Known != Names.end()) {
      Token.Kind = Known->second->getTokenID();
      if (Token.isStaticAssert() || matters(*Known->second))
        break;
    }
    // The head of a definition is enough where it is written out.
    if (Detector.sees(Token.Kind, /*IsParameter=*/true))
      break;
  }
  Result.Matters = true;
  return Result;
}

bool BodySkipper::shouldSkip(const Decl &Function) {
  const bool IsIgnored = isIgnored(Function);
  // A constructor's initializers limit the order, and are skipped with its
  // body.
  if (!IsIgnored &&
      (SawTemplate ||
       isa_and_nonnull<CXXConstructorDecl>(Function.getAsFunction()) ||
       Function.isTemplated()))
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
  return IsIgnored || !Found.Matters;
}

} // namespace padlint
