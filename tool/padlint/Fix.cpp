// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Analysis.h"
#include "census/Attribution.h"
#include "census/BlindSpots.h"
#include "census/Ranking.h"
#include "fix/Journal.h"
#include "fix/TestedFix.h"
#include "model/Text.h"
#include "rewrite/Patch.h"
#include "toolchain/FileTypes.h"
#include "workspace/Snapshot.h"

namespace padlint {

static void printTotals(const Session &S, const FixResult &Result,
                        size_t RefusedCount,
                        std::optional<uint64_t> RealBytes) {
  llvm::errs() << formatv(
      "padlint: {0} {1} in {2}{3}; refused {4}\n",
      S.Opts.OnlyDiff ? "would fix" : "fixed",
      countOf(Result.Outcomes.size() - RefusedCount, "record"),
      countOf(Result.Changes.size(), "file"),
      RealBytes ? ", saving " + grouped(*RealBytes) + " bytes in all" : "",
      RefusedCount);
  if (Result.Outcomes.empty() && !S.Config.Only.empty())
    S.note("no finding matches --record");
  if (S.Opts.OnlyDiff && !Result.Changes.empty() &&
      S.Opts.Style == Format::Text &&
      S.Paths.Repository != S.Paths.WorkingFolder)
    S.note("apply the patch in " + S.Paths.Repository +
           "; below it, git apply skips some files in silence");
  if (llvm::any_of(llvm::make_first_range(Result.Changes), isHeader))
    S.note("changed headers change the ABI: rebuild everything that includes "
           "them");
}

/// With --diff, the patch is the output, unless JSON is asked for.
static Error printResult(const Session &S, const FixResult &Result) {
  return S.writeOutput([&](raw_ostream &OS) {
    if (S.Opts.Style == Format::JSON) {
      writeJSON(Result.Outcomes, Result.Trouble.Errors, OS);
    } else if (S.Opts.OnlyDiff) {
      for (const auto &[File, Change] : Result.Changes)
        writePatch(S.Paths.inRepository(File), Change.Original, Change.Edits,
                   OS);
      OS.flush();
      printOutcomes(Result.Outcomes, S.Paths, llvm::errs());
    } else {
      printOutcomes(Result.Outcomes, S.Paths, OS);
    }
  });
}

/// Runs the tests on the sources as they are, and returns how long they took.
static Expected<Seconds> testUnedited(const Session &S) {
  if (StringRef(*S.Opts.TestCommand).trim().empty())
    return createStringError("--test needs a command");
  Expected<TestRun> Run = TestCommand(*S.Opts.TestCommand).run();
  if (!Run)
    return Run.takeError();
  if (Run->Result == TestRun::Passed) {
    S.note(formatv("test run 1, with no edit, passed in {0:f1} s",
                   Run->Time.count()));
    return Run->Time;
  }
  llvm::errs() << Run->Output;
  return createStringError("the tests fail before any edit, so they can judge "
                           "none; no file was changed");
}

/// Edits the files, unless only a patch is wanted. \p TestTime is set with
/// --test.
static Expected<FixResult> applyFixes(const Session &S, Workspace &Project,
                                      std::optional<Seconds> TestTime) {
  if (TestTime) {
    const TestCommand Command(*S.Opts.TestCommand);
    return fixWithTests(
        Project,
        {Command, *TestTime, [&](const std::string &Line) { S.note(Line); }},
        /*Keeps=*/!S.Opts.OnlyDiff);
  }
  Expected<FixResult> Result = fixWorkspace(Project);
  if (!Result || S.Opts.OnlyDiff || Result->Changes.empty())
    return Result;
  if (Error Failure = checkInputs(*Result, S.Config.Root))
    return Failure;
  if (Error Failure = commitChanges(Result->Changes, S.Config.Root))
    return Failure;
  return Result;
}

namespace {
/// What a census says of a fix.
struct Forecast {
  /// Of the heap at its peak, and of the static variables.
  uint64_t BytesBefore = 0;
  /// By the records that are fixed whole.
  uint64_t Saved = 0;
};
} // namespace

static uint64_t bytesInAll(const Report &Results) {
  const Census &Counted = *Results.Counted;
  return Counted.PeakFootprint + Counted.RAM;
}

/// Profiles the program again, which the tests have built from the new sources.
static Error printMeasuredSaving(const Session &S, JobList Files,
                                 const Forecast &Predicted) {
  Expected<std::unique_ptr<Analysis>> Done = analyse(S, Files);
  if (!Done)
    return Done.takeError();
  const uint64_t Before = Predicted.BytesBefore;
  const uint64_t After = bytesInAll((*Done)->Linted.Results);
  S.note(formatv(
      "measured {0} of {1} bytes ({2} -> {3}); the predicted saving was {4}",
      After > Before ? "a growth" : "a saving",
      grouped(std::max(Before, After) - std::min(Before, After)),
      grouped(Before), grouped(After), grouped(Predicted.Saved)));
  return Error::success();
}

/// Fixes what the census shows to pass the thresholds, and ranks the outcomes.
static Expected<FixResult> fixByRealBytes(const Session &S,
                                          const JobList &Files,
                                          FixRequest Request, FixMethod Method,
                                          Forecast &Predicted) {
  JobList Counted = Files;
  Expected<std::unique_ptr<Analysis>> Done = analyse(S, Counted);
  if (!Done)
    return Done.takeError();
  const Report &Before = (*Done)->Linted.Results;
  if (const auto Stale = llvm::find_if(Before.Errors, isOfStaleProfile);
      Stale != Before.Errors.end())
    return createStringError(S.Paths.spell(Stale->Where) + ": " +
                             spell(Stale->Why));
  if (!S.Config.AllowsErrors &&
      llvm::any_of(Before.Errors, [](const Problem &Each) {
        return hidesMostOfHeap(Each.Why);
      }))
    return createStringError(
        "the census is too incomplete to choose records by; "
        "no file was changed");
  std::set<RecordKey> Worthwhile;
  // Lines move during a fix.
  std::map<RecordKey, const Finding *> ByName;
  for (const Finding &F : Before.Findings) {
    if (F.RealBytes) {
      Worthwhile.insert(keyOf(F));
      ByName[{F.Where.File, F.RecordName}] = &F;
    }
  }
  std::map<RecordKey, uint64_t> ByNarrowing;
  for (const Entry &E : Before.Records) {
    if (E.Advised && E.Advised->RealBytes >= S.Config.MinSaving) {
      Worthwhile.emplace(E.Where.File, E.writtenName());
      ByNarrowing[{E.Where.File, E.Name}] = E.Advised->AppliedBytes;
    }
  }
  if (S.Config.MinSaving || S.Config.HeapOnly)
    Request.Wants = [&](const RecordKey &Key) {
      return Worthwhile.contains(Key);
    };
  Expected<FixResult> Result = fixProject(Files, withoutThresholds(S.Config),
                                          S.analysisOptions(), Request, Method);
  if (!Result)
    return Result;

  std::set<SiteId> Fixed;
  for (FixOutcome &Outcome : Result->Outcomes) {
    const RecordKey Key(Outcome.Where.File, Outcome.Name);
    if (!Outcome.Steps.empty())
      Predicted.Saved += Outcome.RealBytes.emplace(ByNarrowing[Key]);
    const auto Found = ByName.find(Key);
    if (Found == ByName.end() || !Outcome.Steps.empty())
      continue;
    Outcome.RealBytes = Found->second->RealBytes;
    if (Outcome.Status == FixStatus::Fixed)
      Fixed.insert(Found->second->Site);
  }
  std::ranges::stable_sort(
      Result->Outcomes, std::greater(), [](const FixOutcome &Outcome) {
        return std::pair(Outcome.isEdited(), Outcome.RealBytes);
      });
  Predicted.Saved +=
      (*Done)->Counted->savingOf((*Done)->Counted->withOrders(Fixed)).bytes();
  Predicted.BytesBefore = bytesInAll(Before);
  return Result;
}

static Error settleInterruptedFix(const Session &S) {
  if (!S.Opts.Undo && !hasJournal(S.Config.Root))
    return Error::success();
  if (S.Opts.OnlyDiff)
    return createStringError("an earlier fix was interrupted; " + RecoveryHint);
  Expected<std::string> Done =
      recover(S.Config.Root, S.Opts.Undo ? Recovery::Undo : Recovery::Finish);
  if (Done)
    S.note(*Done);
  return Done.takeError();
}

Expected<ExitCode> runFix(const Session &S) {
  if (S.Opts.Style != Format::Text && S.Opts.Style != Format::JSON)
    return createStringError("fix writes text or json");
  if (S.Opts.Undo && S.Opts.OnlyDiff)
    return createStringError("--undo and --diff do not go together");
  if (Error Failure = settleInterruptedFix(S))
    return Failure;
  if (S.Opts.Undo)
    return ExitCode::Clean;

  // The tests may build what the database lists, and the program to profile.
  std::optional<Seconds> TestTime;
  if (S.Opts.TestCommand)
    if (Error Failure = testUnedited(S).moveInto(TestTime))
      return Failure;

  Expected<JobList> Named = findJobs(S.Opts.Given, S.Config);
  if (!Named)
    return Named.takeError();
  Expected<JobList> All =
      findJobs(S.Opts.Given, S.Config, /*WholeDatabase=*/true);
  if (!All)
    return All.takeError();

  FixRequest Request;
  Request.Narrows = S.Opts.Narrows;
  if (!S.Opts.Given.Paths.empty() || !S.Opts.Given.Xcode.Targets.empty())
    Request.Scope = Named->Jobs;
  auto Apply = [&](Workspace &Project) {
    return applyFixes(S, Project, TestTime);
  };
  std::optional<Forecast> Predicted;
  Expected<FixResult> Result =
      S.Opts.Counting.IsWanted
          ? fixByRealBytes(S, *All, Request, Apply, Predicted.emplace())
          : fixProject(*All, S.Config, S.analysisOptions(), Request, Apply);
  if (!Result)
    return Result.takeError();
  llvm::append_range(Result->Trouble.Errors, Named->Problems);
  llvm::append_range(Result->Trouble.Notices, Named->Notices);

  if (Error Failure = printResult(S, *Result))
    return Failure;
  S.printTrouble(Result->Trouble);
  printAssumptionSummary(Result->Outcomes, llvm::errs());

  const size_t RefusedCount =
      llvm::count_if(Result->Outcomes, std::not_fn(&FixOutcome::isEdited));
  printTotals(S, *Result, RefusedCount,
              Predicted ? std::optional(Predicted->Saved) : std::nullopt);
  if (TestTime && S.Opts.Counting.Command && !S.Opts.OnlyDiff &&
      !Result->Changes.empty())
    if (Error Failure = printMeasuredSaving(S, *All, *Predicted))
      return Failure;
  if (!Result->Trouble.Errors.empty() && !S.Config.AllowsErrors)
    return ExitCode::Trouble;
  return RefusedCount ? ExitCode::Findings : ExitCode::Clean;
}

} // namespace padlint
