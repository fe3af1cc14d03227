// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/shortcuts/PrecompiledPrefix.h"
#include "ast/Hardware.h"
#include "ast/RecordsPass.h"
#include "ast/Walk.h"
#include "model/Encoding.h"
#include "parse/Invocation.h"
#include "parse/shortcuts/MacroHazards.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/PrecompiledPreamble.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace padlint {

class PrecompiledPrefix::Recorder final : public llvm::vfs::ProxyFileSystem {
public:
  Recorder(padlint::FileSystem Files, PrecompiledPrefix &Owner)
      : ProxyFileSystem(std::move(Files)), Owner(Owner) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &Path) override {
    Owner.Looks.emplace(Path.str(), Look::Status);
    return ProxyFileSystem::status(Path);
  }
  bool exists(const Twine &Path) override {
    return static_cast<bool>(status(Path));
  }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const Twine &Path) override {
    Owner.Looks.emplace(Path.str(), Look::Read);
    return ProxyFileSystem::openFileForRead(Path);
  }
  std::error_code getRealPath(const Twine &Path,
                              SmallVectorImpl<char> &Output) override {
    Owner.Looks.emplace(Path.str(), Look::RealPath);
    return ProxyFileSystem::getRealPath(Path, Output);
  }

private:
  PrecompiledPrefix &Owner;
};

class PrecompiledPrefix::Builder final : public PreambleCallbacks {
public:
  Builder(StringRef Path, const ParseTask &Task, PrecompiledPrefix &Into)
      : Path(Path), Task(Task), Into(Into) {}
  bool isSound() const { return IsSound; }

  bool shouldSkipFunctionBody(Decl *) override { return false; }
  void BeforeExecute(CompilerInstance &Compiler) override {
    Records->watch(Compiler.getPreprocessor());
    Watched.watch(Compiler.getPreprocessor(), Task.Options.Root);
    watchIncludes(Compiler.getPreprocessor(), Into.Includes);
  }
  void AfterExecute(CompilerInstance &Compiler) override;

private:
  bool standsAlone(Preprocessor &Macros, const ASTContext &Context) const;

  StringRef Path;
  const ParseTask &Task;
  PrecompiledPrefix &Into;
  std::unique_ptr<Pass> Records = makeRecordsPass();
  MacroDependencies Watched;
  bool IsSound = false;
};

/// Whether the header means the same however it is found, is read only once,
/// and says nothing about a record that later code has yet to define.
bool PrecompiledPrefix::Builder::standsAlone(Preprocessor &Macros,
                                             const ASTContext &Context) const {
  const OptionalFileEntryRef Header =
      Macros.getFileManager().getOptionalFileRef(Path);
  if (!Header || Watched.dependsOnRoot(Context) ||
      Watched.dependsOnCounter(Context) ||
      !Into.Collected.PublicHeaders.empty() ||
      !Macros.getHeaderSearchInfo().isFileMultipleIncludeGuarded(*Header) ||
      Macros.getSourceManager()
          .getMemoryBufferForFileOrFake(*Header)
          .getBuffer()
          .contains("include_next"))
    return false;
  bool LooksAhead = false;
  walkDeclarations(Context, /*SystemHeaders=*/false, [&](const Decl &D) {
    const auto *Variable = dyn_cast<VarDecl>(&D);
    const RecordDecl *Record =
        Variable
            ? Variable->getType()->getBaseElementTypeUnsafe()->getAsRecordDecl()
            : nullptr;
    LooksAhead |= Record && !Record->getDefinition();
  });
  findAddressCasts(Macros, "", [&](StringRef Name, SourceLocation) {
    const IdentifierInfo *Word = Macros.getIdentifierInfo(Name);
    LooksAhead |= Word->getTokenID() == tok::identifier &&
                  Context.getTranslationUnitDecl()->lookup(Word).empty();
  });
  return !LooksAhead;
}

void PrecompiledPrefix::Builder::AfterExecute(CompilerInstance &Compiler) {
  if (Compiler.getDiagnostics().hasErrorOccurred())
    return;
  Preprocessor &Macros = Compiler.getPreprocessor();
  const SourceManager &Sources = Compiler.getSourceManager();
  for (const auto &Entry : Macros.getIdentifierTable()) {
    Into.Identifiers.insert(Entry.getKey());
    const MacroDirective *Latest =
        Entry.second->hadMacroDefinition()
            ? Macros.getLocalMacroDirectiveHistory(Entry.second)
            : nullptr;
    if (Latest &&
        Sources.getFileEntryForID(Sources.getFileID(Latest->getLocation())))
      Into.ChangedMacros.insert(Entry.getKey());
  }
  for (const auto &File :
       llvm::make_range(Sources.fileinfo_begin(), Sources.fileinfo_end()))
    Into.Entered.insert(File.first.getUniqueID());
  for (const StringRef Name : MacroHazards(Macros).findMattering())
    Into.Mattering.push_back(Name.str());
  Into.Counter = Macros.getCounterValue();
  Records->collect({Compiler.getASTContext(), Macros, ParseErrors(),
                    Task.Options, "", Task.builder()},
                   Into.Collected);
  IsSound = standsAlone(Macros, Compiler.getASTContext());
}

/// \p Invocation without the name of its file.
static CompilerInvocation forAnyFile(const CompilerInvocation &Invocation) {
  CompilerInvocation Result(Invocation);
  Result.getFrontendOpts().Inputs = {
      FrontendInputFile("/padlint-prefix.c", Language::C)};
  Result.getCodeGenOpts().MainFileName.clear();
  return Result;
}

PrecompiledPrefix::PrecompiledPrefix(StringRef Path, const ParseTask &Task,
                                     const FileSystem &Files) {
  Builder Callbacks(Path, Task, *this);
  Built = precompile(
      forAnyFile(Task.Invocation),
      "#include \"" + absoluteFrom(Path, Task.Compile.Directory) + "\"\n",
      llvm::makeIntrusiveRefCnt<Recorder>(Files, *this), Callbacks);
  if (!Callbacks.isSound())
    Built.reset();
}

bool PrecompiledPrefix::serves(const LeadingIncludes &Start) const {
  return Built &&
         llvm::none_of(
             Start.Words,
             [&](StringRef Word) { return ChangedMacros.contains(Word); }) &&
         llvm::none_of(
             Start.Changed,
             [&](StringRef Macro) { return Identifiers.contains(Macro); }) &&
         llvm::none_of(Start.Files, [&](llvm::sys::fs::UniqueID File) {
           return Entered.contains(File);
         });
}

void PrecompiledPrefix::attach(CompilerInvocation &Invocation,
                               FileSystem &Files) const {
  SmallString<256> Real;
  for (const auto &[Path, Kind] : Looks) {
    if (Kind == Look::Status)
      std::ignore = Files->status(Path);
    else if (Kind == Look::Read)
      std::ignore = Files->openFileForRead(Path);
    else
      std::ignore = Files->getRealPath(Path, Real);
  }
  startAfter(*Built, Invocation, Files);
  // The header may have changed them.
  Invocation.getPreprocessorOpts().Macros.clear();
  Invocation.getPreprocessorOpts().UsePredefines = false;
}

const PrecompiledPrefix *PrecompiledPrefixes::find(const ParseTask &Task,
                                                   const FileSystem &Files) {
  // A build costs about as much as two files, and holds a few megabytes.
  constexpr unsigned FewestFiles = 3;
  constexpr unsigned FewestToImprove = 8;
  constexpr unsigned MostHeld = 4;
  const CompilerInvocation &Invocation = Task.Invocation;
  const PreprocessorOptions &Forced = Invocation.getPreprocessorOpts();
  // Microsoft's compiler also looks for a header beside each of its includers.
  if (!Forced.Includes.empty() || !Forced.MacroIncludes.empty() ||
      Invocation.getLangOpts().MSVCCompat)
    return nullptr;
  const uint64_t Flags =
      stableHash(forAnyFile(Invocation).getCC1CommandLine(),
                 Task.Compile.Directory, Task.Compile.GCCMajor);
  const PrecompiledPrefix *Serving = nullptr;
  const std::vector<LeadingIncludes> Prefixes =
      findLeadingIncludes(Invocation, Files, [&](const LeadingIncludes &Start) {
        Candidate &Known = Candidates[{Flags, Start.Path}];
        if (!Known.Prefix || !Known.Prefix->serves(Start))
          return false;
        Serving = Known.Prefix.get();
        Held.remove(&Known);
        Held.insert(&Known);
        return true;
      });
  for (const LeadingIncludes &Start : Prefixes) {
    Candidate &Each = Candidates[{Flags, Start.Path}];
    if (Each.Prefix || ++Each.Count < (Serving ? FewestToImprove : FewestFiles))
      continue;
    if (Held.size() == MostHeld) {
      *Held.front() = {};
      Held.erase(Held.begin());
    }
    Each.Prefix = std::make_unique<PrecompiledPrefix>(Start.Path, Task, Files);
    Held.insert(&Each);
    return Each.Prefix->serves(Start) ? Each.Prefix.get() : Serving;
  }
  return Serving;
}

} // namespace padlint
