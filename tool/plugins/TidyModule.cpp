// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The padlint-* checks of clang-tidy, with -load.

#include "HostedLint.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "compat/Compat.h"
#include "report/Wording.h"

#include PADLINT_TIDY_REGISTRY_HEADER

using namespace clang;
using namespace clang::tidy;
using namespace padlint;

/// Each option of a check, with the key of the settings that it overrides.
static constexpr std::array<std::pair<StringRef, StringRef>, 3> OptionKeys{
    {{"MinSaving", "min-saving"},
     {"HeapOnly", "heap-only"},
     {"Allocator", "allocator"}}};

namespace {
class RuleCheck final : public ClangTidyCheck {
public:
  RuleCheck(StringRef Name, ClangTidyContext *Context, Rule Reported)
      : ClangTidyCheck(Name, Context), Reported(Reported),
        SystemHeaders(Context->getOptions().SystemHeaders.value_or(false)) {}

  void storeOptions(ClangTidyOptions::OptionMap &Into) override {
    if (Reported == Rule::Padding)
      for (const StringRef Option : llvm::make_first_range(OptionKeys))
        Options.store(Into, Option, Options.get(Option, ""));
  }
  void registerPPCallbacks(const SourceManager &, Preprocessor *Macros,
                           Preprocessor *) override {
    Passes.watch(*Macros);
  }
  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }
  void check(const ast_matchers::MatchFinder::MatchResult &Match) override;

private:
  Expected<std::vector<HostedFinding>> find(ASTContext &Context) const;

  Rule Reported;
  bool SystemHeaders;
  HostedPasses Passes;
};

class RuleModule final : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    for (const auto &[Index, Name] : llvm::enumerate(enumNames(Rule())))
      Factories.registerCheckFactory(
          Name, [Reported = static_cast<Rule>(Index)](
                    StringRef Check, ClangTidyContext *Context) {
            return std::make_unique<RuleCheck>(Check, Context, Reported);
          });
  }
};
} // namespace

Expected<std::vector<HostedFinding>>
RuleCheck::find(ASTContext &Context) const {
  std::string Overrides;
  for (const auto &[Option, Key] : OptionKeys)
    if (const StringRef Value = Options.get(Option, ""); !Value.empty())
      Overrides += formatv("{0}: {1}\n", Key, Value);
  Expected<Settings> Config =
      findHostedSettings(Context.getSourceManager(), Overrides);
  if (!Config)
    return Config.takeError();
  Config->SystemHeaders = SystemHeaders;
  if ((Reported == Rule::Budget && Config->Budgets.empty()) ||
      (Reported == Rule::ExposedPadding && !Config->ChecksExposedPadding) ||
      (Reported == Rule::UnusedSuppression &&
       !Config->ReportUnusedSuppressions))
    return std::vector<HostedFinding>();
  return lintHosted(Context, Passes, *Config);
}

void RuleCheck::check(const ast_matchers::MatchFinder::MatchResult &Match) {
  Expected<std::vector<HostedFinding>> Findings = find(*Match.Context);
  if (!Findings) {
    configurationDiag("%0", DiagnosticIDs::Error)
        << toString(Findings.takeError());
    return;
  }
  for (const auto &[F, Loc, FixIts] : *Findings) {
    if (F.Broken != Reported)
      continue;
    diag(Loc, "%0") << F.Message << ArrayRef(FixIts);
    for (const Reason &Note : F.Notes)
      diag(Loc, "%0", DiagnosticIDs::Note) << spell(Note);
  }
}

static const ClangTidyModuleRegistry::Add<RuleModule>
    Registration("padlint-module", "Adds the padlint-* checks.");
