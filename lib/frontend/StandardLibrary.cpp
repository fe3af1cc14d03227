// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "frontend/StandardLibrary.h"
#include "frontend/Invocation.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/PrecompiledPreamble.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Tooling/Inclusions/StandardLibrary.h"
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

StandardLibrary &StandardLibraries::find(const CompilerInvocation &Invocation) {
  CompilerInvocation Shared = forLibrary(Invocation);
  Shared.getHeaderSearchOpts().UserEntries.clear();
  std::vector<std::string> Flags = Shared.getCC1CommandLine();
  // Each holds some tens of megabytes.
  constexpr size_t MostLibraries = 8;
  if (ByFlags.size() == MostLibraries && !ByFlags.contains(Flags))
    ByFlags.clear();
  return ByFlags[std::move(Flags)];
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
    // Every name is tried, since the cache must know of each look.
    if (!IsPlain ||
        (Status &&
         llvm::count_if(Trace.HeaderNames.keys(), [&](StringRef Name) {
           return Files.exists(Folder + "/" + Name);
         })))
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
    Compiler.getPreprocessor().addPPCallbacks(traceLibrary(Compiler, Trace));
  }

private:
  LibraryTrace &Trace;
};
} // namespace

void StandardLibrary::build(const CompilerInvocation &Invocation,
                            const FileSystem &Files) {
  Trace = LibraryTrace();
  TracingCallbacks Callbacks(Trace);
  Built = precompile(forLibrary(Invocation),
                     "#include " + llvm::join(Included, "\n#include ") + "\n",
                     Files, Callbacks);
  Folders = foldersOf(Trace, Invocation, *Files);
}

bool StandardLibrary::attach(CompilerInvocation &Invocation,
                             FileSystem &Files) {
  if (Credit <= 0)
    return false;
  if (Misses >= Patience) {
    build(Invocation, Files);
    Misses = 0;
    Patience *= 4;
  }
  if (!Built || foldersOf(Trace, Invocation, *Files) != Folders)
    return false;
  // The result depends on these, though the parse does not read them.
  for (const LibraryTrace::File &Header : llvm::make_second_range(Trace.Files))
    if (!Files->openFileForRead(Header.Path))
      return false;

  // A preamble that stands for none of the main file is a precompiled header.
  PreprocessorOptions &Macros = Invocation.getPreprocessorOpts();
  Built->AddImplicitPreamble(Invocation, Files,
                             llvm::MemoryBuffer::getMemBuffer("").get());
  Macros.clearRemappedFiles();
  Macros.PrecompiledPreambleBytes = {0, false};
  std::erase_if(Macros.Macros, configuresLibrary);
  return true;
}

class StandardLibrary::Watcher final : public PPCallbacks {
public:
  explicit Watcher(StandardLibrary &Library) : Library(Library) {}

  void InclusionDirective(SourceLocation, const Token &, StringRef Name, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    // <cassert> is the one header whose meaning depends on its place.
    if (!File || !SrcMgr::isSystem(Kind) || Name.contains("assert"))
      return;
    const auto Header =
        tooling::stdlib::Header::named(("<" + Name + ">").str());
    if (!Header || Library.Trace.Files.contains(File->getUniqueID()))
      return;
    Library.Included.insert(Header->name());
    Library.Misses += !std::exchange(HasMissed, true);
  }

private:
  StandardLibrary &Library;
  bool HasMissed = false;
};

void StandardLibrary::watch(CompilerInstance &Compiler) {
  Compiler.getPreprocessor().addPPCallbacks(std::make_unique<Watcher>(*this));
}

void StandardLibrary::guard(CompilerInstance &Compiler, bool &IsSpoilt) const {
  Compiler.getPreprocessor().addPPCallbacks(
      guardLibrary(Compiler, Trace, IsSpoilt));
}

} // namespace padlint
