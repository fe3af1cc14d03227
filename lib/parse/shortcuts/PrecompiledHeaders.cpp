// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/shortcuts/PrecompiledHeaders.h"
#include "compat/Compat.h"
#include "parse/Invocation.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/PrecompiledPreamble.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace padlint {

/// Whether the -D or -U \p Flag is of the kind that configures the library. Any
/// other is left to the guard, so that it does not cost a build of its own.
static bool configuresLibrary(const std::pair<std::string, bool> &Flag) {
  return Flag.first.starts_with('_') || Flag.first.starts_with("NDEBUG");
}

/// \p Invocation without what belongs to its file.
static CompilerInvocation forLibrary(const CompilerInvocation &Invocation) {
  CompilerInvocation Result(Invocation);
  Result.getFrontendOpts().Inputs = {
      FrontendInputFile("/padlint-library.cpp", Language::CXX)};
  PreprocessorOptions &Macros = Result.getPreprocessorOpts();
  std::erase_if(Macros.Macros, std::not_fn(configuresLibrary));
  Macros.Includes.clear();
  Macros.MacroIncludes.clear();
  CodeGenOptions &Code = Result.getCodeGenOpts();
  Code.MainFileName.clear();
  Code.DebugCompilationDir.clear();
  Code.CoverageCompilationDir.clear();
  return Result;
}

std::vector<std::string>
PrecompiledHeaders::flagsOf(const CompilerInvocation &Invocation) {
  CompilerInvocation Shared = forLibrary(Invocation);
  // Targets seldom share a search path, so attach() compares what matters of
  // it.
  Shared.getHeaderSearchOpts().UserEntries.clear();
  return Shared.getCC1CommandLine();
}

/// The entries of the search path that could answer one of \p Trace's includes.
static std::vector<std::string> foldersOf(const LibraryTrace &Trace,
                                          const CompilerInvocation &Invocation,
                                          llvm::vfs::FileSystem &Files) {
  std::vector<std::string> Folders;
  for (const HeaderSearchOptions::Entry &Entry :
       Invocation.getHeaderSearchOpts().UserEntries) {
    SmallString<256> Folder(Entry.Path);
    // Should this fail, so do the looks.
    std::ignore = Files.makeAbsolute(Folder);
    const auto Status = Files.status(Folder);
    const bool IsPlain = !Entry.IsFramework && Entry.IgnoreSysRoot &&
                         (!Status || Status->isDirectory());
    auto Holds = [&](StringRef Name) {
      return Files.exists(Folder + "/" + Name);
    };
    // Every name is tried, since the cache must know of each look.
    if (!IsPlain || (Status && llvm::count_if(Trace.HeaderNames.keys(), Holds)))
      Folders.push_back(
          formatv("{0} {1}", llvm::to_underlying(Entry.Group), Folder));
  }
  return Folders;
}

namespace {
class TracingCallbacks final : public PreambleCallbacks {
public:
  explicit TracingCallbacks(LibraryTrace &Trace) : Trace(Trace) {}

  void BeforeExecute(CompilerInstance &Compiler) override {
    traceLibrary(Compiler, Trace);
  }
  /// A template may instantiate one of the user's.
  bool shouldSkipFunctionBody(Decl *Function) override {
    return !Function || !Function->isTemplated();
  }

private:
  LibraryTrace &Trace;
};

/// Follows only the directives of a file, until the guard has an answer. Clang
/// loads precompiled headers only for an action that asks for an AST.
class DryRun final : public ASTFrontendAction {
public:
  explicit DryRun(const LibraryTrace &Trace) : Trace(Trace) {}

  bool passed() const { return Found.ReachedAll && !Found.IsSpoilt; }

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<ASTConsumer>();
  }
  void ExecuteAction() override {
    guardLibrary(getCompilerInstance(), Trace, Found);
    Preprocessor &Macros = getCompilerInstance().getPreprocessor();
    Macros.SetMacroExpansionOnlyInDirectives();
    Macros.EnterMainSourceFile();
    Token Next;
    for (Next.startToken();
         Next.isNot(tok::eof) && !Found.ReachedAll && !Found.IsSpoilt;)
      Macros.Lex(Next);
  }

private:
  const LibraryTrace &Trace;
  GuardReport Found;
};
} // namespace

PrecompiledHeaders::PrecompiledHeaders(HeaderList Headers,
                                       const CompilerInvocation &Invocation,
                                       const FileSystem &Files)
    : Headers(std::move(Headers)) {
  TracingCallbacks Callbacks(Trace);
  CompilerInvocation Shared = forLibrary(Invocation);
  Shared.getLangOpts().PCHInstantiateTemplates = true;
  Built =
      precompile(std::move(Shared),
                 "#include " + llvm::join(this->Headers, "\n#include ") + "\n",
                 Files, Callbacks);
  Folders = foldersOf(Trace, Invocation, *Files);
}

bool PrecompiledHeaders::attach(CompilerInvocation &Invocation,
                                FileSystem &Files, bool NeedsAll) const {
  // After a precompiled header, Clang takes -imacros and -include in the wrong
  // order.
  if (!Built || !Invocation.getPreprocessorOpts().MacroIncludes.empty() ||
      foldersOf(Trace, Invocation, *Files) != Folders)
    return false;
  // The result depends on these, though the parse does not read them.
  for (const LibraryTrace::File &Header : llvm::make_second_range(Trace.Files))
    if (!Files->openFileForRead(Header.Path))
      return false;

  CompilerInvocation Attached(Invocation);
  FileSystem WithBuild = Files;
  startAfter(*Built, Attached, WithBuild);
  std::erase_if(Attached.getPreprocessorOpts().Macros, configuresLibrary);

  if (NeedsAll) {
    IgnoringDiagConsumer Errors;
    DryRun Trial(Trace);
    compat::makeCompiler(std::make_shared<CompilerInvocation>(Attached),
                         WithBuild, Errors)
        ->ExecuteAction(Trial);
    if (!Trial.passed())
      return false;
  }
  Invocation = Attached;
  Files = std::move(WithBuild);
  return true;
}

} // namespace padlint
