// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/Invocation.h"
#include "ast/ParseErrors.h"
#include "compat/Compat.h"
#include "parse/PrefixHeaders.h"
#include "toolchain/gcc/Overlay.h"
#include "clang/Basic/DiagnosticDriver.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Frontend/PrecompiledPreamble.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace padlint {

/// Done here and not on the arguments, since -Xclang can set any of these.
static void disarm(CompilerInvocation &Invocation) {
  FrontendOptions &Frontend = Invocation.getFrontendOpts();
  Frontend.ProgramAction = frontend::ParseSyntaxOnly;
  Frontend.DisableFree = false;
  Frontend.ShowStats = false;
  Frontend.StatsFile.clear();
  Frontend.Plugins.clear();
  Frontend.AddPluginActions.clear();
  Frontend.ModuleFiles.clear();
  Frontend.ModuleMapFiles.clear();
  Invocation.getDependencyOutputOpts() = DependencyOutputOptions();
  Invocation.getHeaderSearchOpts().Verbose = false;
  Invocation.getHeaderSearchOpts().PrebuiltModuleFiles.clear();
  Invocation.getHeaderSearchOpts().PrebuiltModulePaths.clear();

  DiagnosticOptions &Diagnostics = Invocation.getDiagnosticOpts();
  Diagnostics.DiagnosticLogFile.clear();
  Diagnostics.DiagnosticSerializationFile.clear();
  Diagnostics.VerifyDiagnostics = false;
  Diagnostics.ShowCarets = false;
  Diagnostics.ErrorLimit = 0;
  // Unlike -w alone, this also covers what only Clang makes an error.
  Diagnostics.Warnings = {"no-everything"};
  Diagnostics.IgnoreWarnings = true;

  LangOptions &Language = Invocation.getLangOpts();
  Language.SpellChecking = false;
  Language.DumpRecordLayouts = Language.DumpRecordLayoutsComplete = false;
  Language.ImplicitModules = false;
}

Expected<std::shared_ptr<CompilerInvocation>>
makeInvocation(const Command &Compile, FileSystem &Files) {
  Files = withGCCOverlay(Compile, Files);
  if (const std::error_code Failure =
          Files->setCurrentWorkingDirectory(Compile.Directory))
    return fail(
        because(Code::MissingFolder, Compile.Directory, Failure.message()));
  if (const auto Status = Files->status(Compile.File); !Status)
    return fail(because(Code::StaleDatabase, Status.getError().message()));

  ParseErrors Errors;
  const compat::DriverDiagnostics Diagnostics(Errors);
  CreateInvocationOptions Options;
  Options.Diags = Diagnostics.Engine;
  Options.VFS = Files;
  // A flag that the driver rejects for this target does not stop a parse.
  Options.RecoverOnError = true;
  std::vector<std::string> Words = Compile.Arguments;
  Words.insert(Words.begin() + 1, Compile.Identity.begin(),
               Compile.Identity.end());
  std::shared_ptr<CompilerInvocation> Invocation = createInvocation(
      llvm::map_to_vector(Words, std::mem_fn(&std::string::c_str)),
      std::move(Options));
  if (Errors.has(diag::err_fe_expected_compiler_job) &&
      Errors.all().size() == 1)
    return fail(Code::UnknownLanguage);
  if (!Invocation || Invocation->getFrontendOpts().Inputs.size() != 1) {
    Reason Why{Code::BadCommand};
    if (!Errors.all().empty())
      Why.Details.push_back(
          because(Code::BecauseOf, Errors.all().front().Message));
    return fail(std::move(Why));
  }
  // With the wrong language standard, the answers could be wrong too.
  for (const ParseError &E : Errors.all())
    if (E.Id == diag::err_drv_invalid_value &&
        StringRef(E.Message).contains("-std="))
      return fail(because(Code::CompileError, E.Message));
  disarm(*Invocation);
  readPrefixAsText(Invocation->getPreprocessorOpts(), Compile.File, *Files);
  return Invocation;
}

std::string describeInvocation(const Command &Compile, FileSystem Files) {
  const auto Invocation =
      llvm::expectedToOptional(makeInvocation(Compile, Files));
  return Invocation ? llvm::join((*Invocation)->getCC1CommandLine(), "\n") : "";
}

void remarkOnWarnings(const Command &Compile, DiagnosticsEngine &Diagnostics) {
  constexpr diag::Flavor Warning = diag::Flavor::WarningOrError;
  ParseErrors Unused;
  const compat::DriverDiagnostics Defaults(Unused);
  std::vector<diag::kind> All;
  DiagnosticIDs::getAllDiagnostics(Warning, All);
  for (const diag::kind Id : All)
    if (!Diagnostics.getDiagnosticIDs()->getWarningOptionForDiag(Id).empty() &&
        !Defaults.Engine->isIgnored(Id, {}))
      Diagnostics.setSeverity(Id, diag::Severity::Remark, {});
  for (StringRef Group : Compile.Warnings) {
    const bool IsOff = Group.consume_front("no-");
    if (!IsOff)
      Group.consume_front("error=");
    Group.consume_back("-errors");
    Diagnostics.setSeverityForGroup(Warning, Group,
                                    IsOff ? diag::Severity::Ignored
                                          : diag::Severity::Remark);
  }
}

std::optional<std::string>
dropUnknownProcessor(CompilerInvocation &Invocation) {
  TargetOptions &Options = Invocation.getTargetOpts();
  ParseErrors Errors;
  const compat::DriverDiagnostics Diagnostics(Errors);
  if (compat::isKnownTarget(*Diagnostics.Engine, Options) ||
      Errors.all().empty() || Errors.has(diag::err_target_unknown_triple) ||
      Errors.has(diag::err_target_unknown_abi))
    return std::nullopt;
  Options.CPU.clear();
  Options.TuneCPU.clear();
  Options.FPMath.clear();
  Options.FeaturesAsWritten.clear();
  return Errors.all().front().Message;
}

PreambleBounds preambleOf(StringRef Text) {
  LangOptions Language;
  Language.LineComment = true;
  return Lexer::ComputePreamble(Text, Language);
}

std::shared_ptr<const PrecompiledPreamble>
precompile(CompilerInvocation Invocation, StringRef Text,
           const FileSystem &Files, PreambleCallbacks &Callbacks) {
  Invocation.getFrontendOpts().SkipFunctionBodies = true;
  ParseErrors Errors;
  const compat::DriverDiagnostics Diagnostics(Errors);
  const auto Main = llvm::MemoryBuffer::getMemBuffer(Text);
  auto Result = PrecompiledPreamble::Build(
      Invocation, Main.get(), preambleOf(Text), Diagnostics.forPreamble(),
      Files, std::make_shared<PCHContainerOperations>(), /*StoreInMemory=*/true,
      /*StoragePath=*/"", Callbacks);
  if (!Result || !Errors.all().empty())
    return nullptr;
  return std::make_shared<PrecompiledPreamble>(std::move(*Result));
}

void startAfter(const PrecompiledPreamble &Headers,
                CompilerInvocation &Invocation, FileSystem &Files) {
  Headers.AddImplicitPreamble(Invocation, Files,
                              llvm::MemoryBuffer::getMemBuffer("").get());
  Invocation.getPreprocessorOpts().clearRemappedFiles();
  Invocation.getPreprocessorOpts().PrecompiledPreambleBytes = {0, false};
}

} // namespace padlint
