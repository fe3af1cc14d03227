// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Findings as diagnostics of a normal compile, with -fplugin=.

#include "HostedLint.h"
#include "report/Wording.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;
using namespace padlint;

namespace {
class LintConsumer final : public ASTConsumer {
public:
  LintConsumer(Preprocessor &Macros, std::string Overrides)
      : Overrides(std::move(Overrides)) {
    Passes.watch(Macros);
  }
  void HandleTranslationUnit(ASTContext &Context) override;

private:
  std::string Overrides;
  HostedPasses Passes;
};

class LintAction final : public PluginASTAction {
public:
  // Code generation frees the AST.
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &Arguments) override {
    for (const StringRef Argument : Arguments) {
      const auto [Key, Value] = Argument.split('=');
      Overrides +=
          formatv("{0}: {1}\n", Key, Argument.contains('=') ? Value : "true");
    }
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    return std::make_unique<LintConsumer>(Compiler.getPreprocessor(),
                                          Overrides);
  }

private:
  std::string Overrides;
};
} // namespace

/// Clang applies none of -w, -Werror and -Wsystem-headers to a plugin's
/// diagnostics.
void LintConsumer::HandleTranslationUnit(ASTContext &Context) {
  DiagnosticsEngine &Diagnostics = Context.getDiagnostics();
  if (Diagnostics.getIgnoreAllWarnings())
    return;
  Expected<Settings> Config =
      findHostedSettings(Context.getSourceManager(), Overrides);
  if (Config)
    Config->SystemHeaders = !Diagnostics.getSuppressSystemWarnings();
  Expected<std::vector<HostedFinding>> Findings =
      Config ? lintHosted(Context, Passes, *Config) : Config.takeError();
  if (!Findings) {
    Diagnostics.Report(
        Diagnostics.getCustomDiagID(DiagnosticsEngine::Error, "padlint: %0"))
        << toString(Findings.takeError());
    return;
  }
  for (const auto &[F, Loc, FixIts] : *Findings) {
    const bool IsError = F.failsCheck() && Diagnostics.getWarningsAsErrors();
    Diagnostics.Report(
        Loc, Diagnostics.getCustomDiagID(IsError ? DiagnosticsEngine::Error
                                                 : DiagnosticsEngine::Warning,
                                         "%0 [%1]"))
        << F.Message << nameOf(F.Broken) << ArrayRef(FixIts);
    for (const Reason &Note : F.Notes)
      Diagnostics.Report(
          Loc, Diagnostics.getCustomDiagID(DiagnosticsEngine::Note, "%0"))
          << spell(Note);
  }
}

static const FrontendPluginRegistry::Add<LintAction>
    Registration("padlint", "finds padding that another field order removes");
