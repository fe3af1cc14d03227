// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "frontend/Parse.h"
#include "frontend/BodySkipper.h"
#include "frontend/CodeHider.h"
#include "frontend/Compat.h"
#include "frontend/Invocation.h"
#include "frontend/ParseErrors.h"
#include "frontend/Places.h"
#include "frontend/StandInSDK.h"
#include "frontend/StandardLibrary.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace padlint {

namespace {
/// One run of Clang, and what came of it.
struct Attempt {
  const Command &Compile;
  const ParseOptions &Options;
  bool SkipsBodies = false;
  StandInSDK *SDK = nullptr;
  CodeHider *Hider = nullptr;
  /// The parse starts after these.
  const PrecompiledHeaders *Attached = nullptr;
  /// Add to Included the standard headers that the file includes.
  bool ListsHeaders = false;
  HeaderList Included = {};

  ParseErrors Errors = {};
  InactiveRanges Inactive = {};
  std::optional<Program> Result = std::nullopt;
  /// The SDK or the hider has learnt something that this attempt lacked.
  bool WantsRetry = false;
  /// Something hidden was missed, and the hider cannot tell what.
  bool LostCode = false;
  GuardReport Guard = {};

  void run(const CompilerInvocation &Invocation, FileSystem Files);
  bool failed() const { return !Result || LostCode || !Errors.all().empty(); }
  Program take();
};

class Collector final : public ASTConsumer {
public:
  Collector(Attempt &Run, Preprocessor &Macros)
      : Run(Run), Skipper(Macros, Run.Options.SystemHeaders) {}

  bool HandleTopLevelDecl(DeclGroupRef) override { return !Run.Guard.IsSpoilt; }
  void HandleTagDeclDefinition(TagDecl *Tag) override {
    Skipper.noteDefinition(*Tag);
  }
  bool shouldSkipFunctionBody(Decl *Function) override {
    return !Function || Skipper.shouldSkip(*Function);
  }
  void HandleTranslationUnit(ASTContext &Context) override;

private:
  Attempt &Run;
  BodySkipper Skipper;
};

class CollectAction final : public ASTFrontendAction {
public:
  explicit CollectAction(Attempt &Run) : Run(Run) {}

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    if (Run.SDK)
      Run.SDK->watch(Compiler.getPreprocessor());
    if (Run.ListsHeaders)
      watchStandardHeaders(Compiler.getPreprocessor(), Run.Included);
    if (Run.Attached)
      Run.Attached->guard(Compiler, Run.Guard);
    if (Run.Options.Uses)
      watchInactiveRanges(Compiler.getPreprocessor(), Run.Inactive);
    return std::make_unique<Collector>(Run, Compiler.getPreprocessor());
  }

private:
  Attempt &Run;
};
} // namespace

/// Code that did not parse can hide an initializer. Ivars have none.
static void freezeStructs(const std::string &File, Program &Into) {
  for (const Record &R : llvm::make_second_range(Into.Records))
    if (!R.ObjC && R.Author == Authorship::User)
      Into.Facts.insert(
          {.Site = R.Site,
           .Reason =
               "a file that can use it does not parse in full without an SDK",
           .Where = {File}});
}

void Collector::HandleTranslationUnit(ASTContext &Context) {
  if (Run.SDK)
    Run.WantsRetry = Run.SDK->learn(Run.Errors, Context);
  if (Run.Hider) {
    const CodeHider::Lesson Learnt =
        Run.Hider->learn(Run.Errors, Context, Skipper);
    Run.WantsRetry = Learnt == CodeHider::ShowsMore;
    Run.LostCode = Learnt == CodeHider::CannotTell;
  }
  if (Run.WantsRetry || Run.Guard.IsSpoilt)
    return;
  // Without the SDK, most code has errors. Those that touch a record are
  // reported with it.
  const bool ExpectsErrors = Run.SDK && Run.SDK->isInUse();
  Run.Errors.MissedHeader |= ExpectsErrors;
  Program &Result =
      Run.Result.emplace(collect(Context, Run.Errors, Run.Options));
  if (Run.Options.Uses)
    collectUses(Context, Run.Inactive, Run.Options, Result);
  if (Run.Errors.all().empty())
    return;

  const std::string File = relativeTo(Run.Compile.File, Run.Options.Root);
  if (!ExpectsErrors) {
    Places Where(Context.getSourceManager(), Run.Options.Root);
    Result.Problems.insert(Run.Errors.summarise(&Where, File));
  } else if (Run.Options.Uses) {
    freezeStructs(File, Result);
  }
}

void Attempt::run(const CompilerInvocation &Invocation, FileSystem Files) {
  auto Own = std::make_shared<CompilerInvocation>(Invocation);
  Own->getFrontendOpts().SkipFunctionBodies = SkipsBodies;
  if (Hider)
    Files = Hider->hideIn(Files, Compile.File);
  if (SDK)
    SDK->attach(*Own, Files);
  else if (Options.Adjust)
    Options.Adjust(*Own, Files);
  const std::unique_ptr<CompilerInstance> Compiler =
      compat::makeCompiler(std::move(Own), Files, Errors);
  // After a fatal error Clang reports no others, and so hides broken records.
  Compiler->getDiagnostics().setFatalsAsError(true);
  CollectAction Action(*this);
  Compiler->ExecuteAction(Action);
}

static Program failure(Problem Cause) {
  Program Nothing;
  Nothing.Problems.insert(std::move(Cause));
  return Nothing;
}

Program Attempt::take() {
  if (Result)
    return std::move(*Result);
  const std::string File = relativeTo(Compile.File, Options.Root);
  return failure(Errors.all().empty()
                     ? Problem{{File}, "Clang could not parse it"}
                     : Errors.summarise(nullptr, File));
}

/// Parses again for as long as the errors show something more to declare.
static Program parseWithoutSDK(const Command &Compile,
                               const ParseOptions &Options,
                               const CompilerInvocation &Invocation,
                               const FileSystem &Files) {
  StandInSDK SDK(Compile.File, Options.Root);
  for (;;) {
    Attempt Run{Compile, Options, !Options.Deep, &SDK};
    Run.run(Invocation, Files);
    if (Run.WantsRetry)
      continue;
    Program Result = Run.take();
    SDK.report(Compile.Assumed, Result);
    return Result;
  }
}

static Attempt parseHiding(CodeHider &Hider, const Command &Compile,
                           const ParseOptions &Options,
                           const CompilerInvocation &Invocation,
                           const FileSystem &Files) {
  for (;;) {
    Attempt Run{.Compile = Compile,
                .Options = Options,
                .SkipsBodies = true,
                .Hider = &Hider};
    Run.run(Invocation, Files);
    if (!Run.WantsRetry)
      return Run;
  }
}

static Attempt parseSharing(StandardLibrary &Library, const Command &Compile,
                            const ParseOptions &Options,
                            const CompilerInvocation &Invocation,
                            const FileSystem &Files) {
  CompilerInvocation Shorter(Invocation);
  FileSystem WithBuild = Files;
  if (const PrecompiledHeaders *Build = Library.attach(Shorter, WithBuild)) {
    Attempt Run{.Compile = Compile,
                .Options = Options,
                .SkipsBodies = true,
                .Attached = Build,
                .ListsHeaders = true,
                .Included = Build->headers()};
    Run.run(Shorter, WithBuild);
    // Errors may be the doing of the precompiled headers.
    if (!Run.failed()) {
      Library.learn(Run.Included, Build->headers().size());
      return Run;
    }
    Library.noteWaste();
  }
  Attempt Plain{.Compile = Compile,
                .Options = Options,
                .SkipsBodies = true,
                .ListsHeaders = true};
  Plain.run(Invocation, Files);
  Library.learn(Plain.Included, /*ServedCount=*/0);
  return Plain;
}

/// With whichever shortcuts the options and the language allow.
static Attempt parseQuickly(const Command &Compile, const ParseOptions &Options,
                            const CompilerInvocation &Invocation,
                            const FileSystem &Files) {
  if (!Options.Deep && !Options.SystemHeaders) {
    const Language Input =
        Invocation.getFrontendOpts().Inputs[0].getKind().getLanguage();
    if (Input == Language::C && Options.Hider)
      return parseHiding(*Options.Hider, Compile, Options, Invocation, Files);
    if (Input == Language::CXX && Options.Libraries)
      return parseSharing(Options.Libraries->find(Invocation), Compile, Options,
                          Invocation, Files);
  }
  Attempt Run{Compile, Options, !Options.Deep};
  Run.run(Invocation, Files);
  return Run;
}

static Program parseWithSDK(const Command &Compile, const ParseOptions &Options,
                            const CompilerInvocation &Invocation,
                            const FileSystem &Files) {
  Attempt First = parseQuickly(Compile, Options, Invocation, Files);
  if (!First.failed())
    return First.take();

  // Clang's own <stdint.h> and the like serve any target.
  const bool MayLackLibrary =
      Compile.Retargeted && First.Errors.has(diag::err_pp_file_not_found);
  if (MayLackLibrary) {
    CompilerInvocation Freestanding(Invocation);
    Freestanding.getLangOpts().Freestanding = true;
    Attempt Second{Compile, Options, !Options.Deep};
    Second.run(Freestanding, Files);
    if (!Second.failed())
      return Second.take();
  }
  Program Result = First.take();
  if (!Options.Deep && First.Result) {
    // A shortcut must not be what breaks a file.
    Attempt Thorough{Compile, Options};
    Thorough.run(Invocation, Files);
    Result = Thorough.take();
  }
  if (MayLackLibrary && !Result.Problems.empty())
    Result.Notices.insert(
        "if a missing header is the target's own, install its C library or "
        "name one with --extra-arg=--sysroot=DIR");
  return Result;
}

Program parse(const Command &Compile, const ParseOptions &Options,
              const FileSystem &Files) {
  auto Invocation = makeInvocation(Compile, Files);
  if (!Invocation)
    return failure({{relativeTo(Compile.File, Options.Root)},
                    toString(Invocation.takeError())});
  const std::optional<std::string> Dropped = dropUnknownProcessor(**Invocation);
  Program Result = Compile.LacksSDK
                       ? parseWithoutSDK(Compile, Options, **Invocation, Files)
                       : parseWithSDK(Compile, Options, **Invocation, Files);
  if (Dropped)
    Result.Notices.insert(WarningMark.str() +
                          "dropped the processor options, which could change "
                          "vector alignment or what #if selects: " +
                          *Dropped);
  return Result;
}

} // namespace padlint
