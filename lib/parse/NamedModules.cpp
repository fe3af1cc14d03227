// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/NamedModules.h"
#include "ast/ParseErrors.h"
#include "ast/Places.h"
#include "compat/Compat.h"
#include "model/Encoding.h"
#include "parse/Invocation.h"
#include "parse/ScratchFolder.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace padlint {

static void useModules(const std::map<std::string, std::string> &Paths,
                       CompilerInvocation &Invocation) {
  Invocation.getHeaderSearchOpts().PrebuiltModuleFiles.insert(Paths.begin(),
                                                              Paths.end());
  // The inputs are checked by their contents here, and not by their times.
  Invocation.getPreprocessorOpts().DisablePCHOrModuleValidation =
      DisableValidationForModuleKind::All;
}

static uint64_t hashOfFile(StringRef Path, llvm::vfs::FileSystem &Files) {
  const auto Text = Files.getBufferForFile(Path);
  return Text ? llvm::xxh3_64bits((*Text)->getBuffer()) : 0;
}

Expected<NamedModules::Interface>
NamedModules::compile(const Command &Source,
                      const std::map<std::string, std::string> &Earlier,
                      FileSystem Files) {
  auto Invocation = makeInvocation(Source, Files);
  if (!Invocation)
    return Invocation.takeError();
  useModules(Earlier, **Invocation);
  const ScratchFolder Scratch;
  const std::string Output = absoluteFrom("interface.pcm", Scratch.path());
  (*Invocation)->getFrontendOpts().OutputFile = Output;

  ParseErrors Errors;
  const std::unique_ptr<CompilerInstance> Compiler =
      compat::makeCompiler(std::move(*Invocation), Files, Errors);
  GenerateModuleInterfaceAction Action;
  if (!Scratch.path().empty())
    Compiler->ExecuteAction(Action);
  auto Bytes = llvm::MemoryBuffer::getFile(Output, /*IsText=*/false,
                                           /*RequiresNullTerminator=*/true,
                                           /*IsVolatile=*/true);
  if (!Bytes || !Errors.all().empty())
    return fail(because(Code::BadModule, Source.ModuleName,
                        Errors.all().empty() ? Bytes.getError().message()
                                             : Errors.all().front().Message));

  Interface Result{std::move(*Bytes), {}};
  const SourceManager &Sources = Compiler->getSourceManager();
  for (auto It = Sources.fileinfo_begin(); It != Sources.fileinfo_end(); ++It)
    if (const std::string Path =
            absoluteFrom(It->first.getName(), Source.Directory);
        !isUnder(Path, BuiltinFolder))
      Result.Inputs.emplace_back(Path, hashOfFile(Path, *Files));
  llvm::sort(Result.Inputs);
  return Result;
}

Error NamedModules::attach(const Command &Compile,
                           CompilerInvocation &Invocation, FileSystem &Files) {
  if (Compile.Imports.empty())
    return Error::success();
  const auto Memory =
      llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  const auto Both =
      llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(Files);
  Both->pushOverlay(Memory);
  std::map<std::string, std::string> Paths;
  std::map<std::string, uint64_t> Versions;
  for (const Command &Source : Compile.Imports) {
    // An interface is good only with the very ones that it was compiled
    // against.
    uint64_t Key =
        stableHash(Source.Directory, Source.Arguments, Source.Identity);
    for (const std::string &Name : Source.Needs)
      Key = stableHash(Key, Versions[Name]);
    Interface &Known = Compiled[Key];
    // Reading the inputs also tells the cache that this file depends on them.
    const bool IsCurrent =
        Known.Bytes && llvm::all_of(Known.Inputs, [&](const auto &Input) {
          return hashOfFile(Input.first, *Files) == Input.second;
        });
    if (Error Failure = IsCurrent
                            ? Error::success()
                            : compile(Source, Paths, Both).moveInto(Known))
      return Failure;
    Versions[Source.ModuleName] = stableHash(Key, Known.Inputs);
    const std::string &Path = Paths[Source.ModuleName] =
        formatv("{0}/modules/{1}.pcm", BuiltinFolder, Key);
    Memory->addFileNoOwn(Path, 0, *Known.Bytes);
  }
  useModules(Paths, Invocation);
  Files = Both;
  return llvm::errorCodeToError(
      Files->setCurrentWorkingDirectory(Compile.Directory));
}

} // namespace padlint
