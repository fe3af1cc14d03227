// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/Parser.h"
#include "ast/Places.h"
#include "compat/Compat.h"
#include "parse/Invocation.h"
#include "parse/NamedModules.h"
#include "parse/Strategy.h"
#include "clang/Frontend/FrontendAction.h"

using clang::ASTConsumer;
using clang::ASTContext;
using clang::ASTFrontendAction;
using clang::CompilerInstance;
using clang::CompilerInvocation;

namespace padlint {

namespace {
/// One run of Clang, and what came of it.
struct Attempt {
  ParseErrors Errors;
  Program Result;
  /// Without an AST there is no review, and no other strategy would get one.
  Review Verdict = Review::Accept;
  bool HasAST = false;
};

class AttemptAction final : public ASTFrontendAction {
public:
  AttemptAction(Strategy &Way, const ParseTask &Task, Attempt &Run)
      : Way(Way), Task(Task), Run(Run),
        Passes(makePasses(Task.Options.Passes)) {}

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    if (Task.Options.Passes.Uses)
      remarkOnWarnings(Task.Compile, Compiler.getDiagnostics());
    for (const std::unique_ptr<Pass> &Each : Passes)
      Each->watch(Compiler.getPreprocessor());
    Watched.watch(Compiler.getPreprocessor(), Task.Options.Root);
    return Way.watch(Compiler);
  }

  void ExecuteAction() override;

private:
  Strategy &Way;
  const ParseTask &Task;
  Attempt &Run;
  std::vector<std::unique_ptr<Pass>> Passes;
  MacroDependencies Watched;
};
} // namespace

BuildCompiler ParseTask::builder() const {
  return {Compile.GCCMajor, Compile.GCCMajor && Compile.Identity.empty(),
          !Invocation.getLangOpts().Freestanding,
          Invocation.getLangOpts().PackStruct &&
              llvm::is_contained(Compile.Arguments, "-fpack-struct")};
}

void AttemptAction::ExecuteAction() {
  ASTFrontendAction::ExecuteAction();
  ASTContext &Context = getCompilerInstance().getASTContext();
  Run.HasAST = true;
  Run.Verdict = Way.review({Run.Errors, Context, Watched});
  if (Run.Verdict == Review::Retry)
    return;
  if (Task.Compile.StopsAtError && !Run.Errors.all().empty())
    Passes.clear();
  Run.Result.DependsOnRoot = Watched.dependsOnRoot(Context);
  for (const std::unique_ptr<Pass> &Each : Passes)
    Each->collect({Context, getCompilerInstance().getPreprocessor(), Run.Errors,
                   Task.Options, Task.MainText, Task.builder(),
                   Way.precompiledIncludes()},
                  Run.Result);
  if (Run.Errors.all().empty() || Run.Errors.AreExpected)
    return;
  Places Where(Context.getSourceManager(), Task.Options.Root);
  Run.Result.Problems.insert(Run.Errors.summarise(
      &Where, relativeTo(Task.Compile.File, Task.Options.Root)));
  if (Task.Options.Passes.Uses)
    for (const ParseError &E : Run.Errors.all())
      if (E.Loc.isValid())
        Run.Result.QuotedErrors.insert(
            {Run.Errors.quote(E), Where.locate(E.Loc)});
}

static Attempt attempt(Strategy &Way, const ParseTask &Task, FileSystem Files) {
  auto Invocation = std::make_shared<CompilerInvocation>(Task.Invocation);
  Way.prepare(*Invocation, Files);
  if (Task.Options.Adjust)
    Task.Options.Adjust(*Invocation, Files);

  Attempt Run;
  {
    const std::unique_ptr<CompilerInstance> Compiler =
        compat::makeCompiler(std::move(Invocation), Files, Run.Errors);
    // After a fatal error Clang reports no others, and so hides broken records.
    Compiler->getDiagnostics().setFatalsAsError(true);
    AttemptAction Action(Way, Task, Run);
    Compiler->ExecuteAction(Action);
  }
  if (Run.HasAST)
    return Run;
  const std::string File = relativeTo(Task.Compile.File, Task.Options.Root);
  Run.Result.Problems.insert(Run.Errors.all().empty()
                                 ? Problem{because(Code::Unparsable), {File}}
                                 : Run.Errors.summarise(nullptr, File));
  return Run;
}

Parser::Parser(ParseOptions Options)
    : Options(std::move(Options)), Modules(std::make_unique<NamedModules>()) {
  for (const auto Make : StrategyFactories)
    Strategies.push_back(Make());
}

Parser::~Parser() = default;

Program Parser::tryStrategies(const Command &Compile,
                              const CompilerInvocation &Invocation,
                              const FileSystem &Files) {
  const auto Main = Files->getBufferForFile(Compile.File);
  ParseTask Task{Compile, Options, Invocation,
                 Main ? (*Main)->getBuffer() : ""};
  std::optional<Attempt> Standing;
  SmallVector<Strategy *> Tried;
  for (const std::unique_ptr<Strategy> &Way : Strategies) {
    if (!Way->takes(Task))
      continue;
    Tried.push_back(Way.get());
    Attempt Run{.Errors = {}, .Result = {}, .Verdict = Review::Retry};
    while (Run.Verdict == Review::Retry) {
      Attempts.push_back(Way->name());
      Run = attempt(*Way, Task, Files);
    }
    if (Run.Verdict == Review::Accept) {
      Standing = std::move(Run);
      break;
    }
    if (!Standing)
      Task.EarlierErrors = &Standing.emplace(std::move(Run)).Errors;
  }
  for (Strategy *Way : Tried)
    Way->conclude(Standing->Result);
  return std::move(Standing->Result);
}

Program Parser::parseAsGiven(const Command &Compile, FileSystem Files) {
  auto Invocation = makeInvocation(Compile, Files);
  if (Error Failure = Invocation ? Modules->attach(Compile, **Invocation, Files)
                                 : Invocation.takeError()) {
    Program Nothing;
    Nothing.Problems.insert({takeCause(std::move(Failure)).Why,
                             {relativeTo(Compile.File, Options.Root)}});
    return Nothing;
  }
  const std::optional<std::string> Dropped = dropUnknownProcessor(**Invocation);
  Program Result = tryStrategies(Compile, **Invocation, Files);
  if (Dropped)
    Result.Notices.insert(WarningMark.str() +
                          "dropped the processor options, which could change "
                          "vector alignment or what #if selects: " +
                          *Dropped);
  return Result;
}

Program Parser::parse(const Command &Compile, const FileSystem &Files) {
  Attempts.clear();
  Program Result = parseAsGiven(Compile, Files);
  if (Result.Problems.empty() || Compile.Identity.empty())
    return Result;
  // GCC's version macros may select code that only GCC can parse.
  Command Plain = Compile;
  Plain.Identity.clear();
  for (Command &Import : Plain.Imports)
    Import.Identity.clear();
  Program Second = parseAsGiven(Plain, Files);
  if (!Second.Problems.empty())
    return Result;
  Second.ParsedAsClang.insert(*Result.Problems.begin());
  return Second;
}

Program Parser::parse(const Job &Original, const Settings &Config,
                      const FileSystem &Files) {
  Program Result;
  for (const Command &Compile : makeCommands(Original, Config, *Files, Result))
    Result.merge(parse(Compile, Files));
  return Result;
}

} // namespace padlint
