// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/shortcuts/LeadingIncludes.h"
#include "compat/Compat.h"
#include "lex/RawTokens.h"
#include "lex/Words.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace padlint {

namespace {

class LeadWatcher final : public PPCallbacks {
public:
  LeadWatcher(const SourceManager &Sources,
              llvm::function_ref<bool(const LeadingIncludes &)> Suffices,
              std::vector<LeadingIncludes> &Prefixes)
      : Sources(Sources), Suffices(Suffices), Prefixes(Prefixes) {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Why,
                        SrcMgr::CharacteristicKind Kind, FileID Previous,
                        SourceLocation) override {
    if (IsOver)
      return;
    if (Why == LexedFileChangeReason::EnterFile)
      enter(File, Kind);
    else
      leave(Previous);
  }
  void MacroDefined(const Token &Name, const MacroDirective *) override {
    noteChange(Name);
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    noteChange(Name);
  }
  // What these do cannot be read from the words.
  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    IsOver |= isInFile(Name.getLocation());
  }
  void PragmaDirective(SourceLocation Loc, PragmaIntroducerKind) override {
    if (isInFile(Loc))
      IsOver = IsOver || !Loc.isFileID() ||
               !RawTokens(Sources.getBufferData(Sources.getFileID(Loc)),
                          Sources.getFileOffset(Loc))
                    .next()
                    .Text.ends_with("once");
  }

private:
  /// What Clang predefines is the same for every file.
  bool isInFile(SourceLocation Loc) const {
    return Sources.getFileEntryForID(
        Sources.getFileID(Sources.getExpansionLoc(Loc)));
  }
  void noteChange(const Token &Name) {
    if (isInFile(Name.getLocation()))
      Before.Changed.push_back(Name.getIdentifierInfo()->getName().str());
  }
  void readDirectives(FileID File, unsigned End);
  void enter(FileID File, SrcMgr::CharacteristicKind Kind);
  void leave(FileID File);

  const SourceManager &Sources;
  llvm::function_ref<bool(const LeadingIncludes &)> Suffices;
  std::vector<LeadingIncludes> &Prefixes;
  LeadingIncludes Before;
  bool IsOver = false;
};

class LeadAction final : public PreprocessorFrontendAction {
public:
  explicit LeadAction(
      llvm::function_ref<bool(const LeadingIncludes &)> Suffices)
      : Suffices(Suffices) {}
  std::vector<LeadingIncludes> take() { return std::move(Prefixes); }

protected:
  void ExecuteAction() override {
    Preprocessor &Macros = getCompilerInstance().getPreprocessor();
    Macros.addPPCallbacks(std::make_unique<LeadWatcher>(
        Macros.getSourceManager(), Suffices, Prefixes));
    Macros.EnterMainSourceFile();
    Token First;
    Macros.Lex(First);
  }

private:
  llvm::function_ref<bool(const LeadingIncludes &)> Suffices;
  std::vector<LeadingIncludes> Prefixes;
};

} // namespace

void LeadWatcher::readDirectives(FileID File, unsigned End) {
  RawTokens Tokens(Sources.getBufferData(File), 0);
  for (RawToken Token = Tokens.next(); Token && Token.Begin < End;
       Token = Tokens.next())
    if (Token.isDirective() && Token.directiveName() != "include")
      addWords(Token.Text.drop_front().ltrim().drop_front(
                   Token.directiveName().size()),
               Before.Words);
}

void LeadWatcher::enter(FileID File, SrcMgr::CharacteristicKind Kind) {
  const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  if (!Entry)
    return;
  if (File != Sources.getMainFileID()) {
    IsOver = SrcMgr::isSystem(Kind);
    if (IsOver)
      return;
    const auto [Includer, Offset] =
        Sources.getDecomposedLoc(Sources.getIncludeLoc(File));
    readDirectives(Includer, Offset);
    Before.Path = Entry->getName();
    Prefixes.push_back(Before);
    IsOver = Suffices(Before);
  }
  Before.Files.push_back(Entry->getUniqueID());
}

/// A header with no token is not worth precompiling.
void LeadWatcher::leave(FileID File) {
  if (!Sources.getFileEntryForID(File))
    return;
  readDirectives(File, UINT_MAX);
  Prefixes.pop_back();
}

std::vector<LeadingIncludes> findLeadingIncludes(
    const CompilerInvocation &Invocation, const FileSystem &Files,
    llvm::function_ref<bool(const LeadingIncludes &)> Suffices) {
  IgnoringDiagConsumer Errors;
  LeadAction Action(Suffices);
  auto Quick = std::make_shared<CompilerInvocation>(Invocation);
  // To switch off each warning takes longer than the rest of this run.
  Quick->getDiagnosticOpts().Warnings.clear();
  compat::makeCompiler(std::move(Quick), Files, Errors)->ExecuteAction(Action);
  return Action.take();
}

} // namespace padlint
