// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Analysis.h"
#include "census/Attribution.h"
#include "census/Ranking.h"
#include "fix/Journal.h"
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

/// Fixes what the census shows to pass the thresholds, and ranks the outcomes.
/// \p Saved gets what those that are fixed whole save together.
static Expected<FixResult> fixByRealBytes(const Session &S,
                                          const JobList &Files,
                                          FixRequest Request, uint64_t &Saved) {
  JobList Counted = Files;
  Expected<std::unique_ptr<Analysis>> Done = analyse(S, Counted);
  if (!Done)
    return Done.takeError();
  const Report &Before = (*Done)->Linted.Results;
  if (const auto Stale = llvm::find_if(Before.Errors, isOfStaleProfile);
      Stale != Before.Errors.end())
    return createStringError(S.Paths.spell(Stale->Where) + ": " +
                             spell(Stale->Why));
  std::set<RecordKey> Worthwhile;
  // Lines move during a fix.
  std::map<RecordKey, const Finding *> ByName;
  for (const Finding &F : Before.Findings) {
    if (F.RealBytes) {
      Worthwhile.insert(keyOf(F));
      ByName[{F.Where.File, F.RecordName}] = &F;
    }
  }
  for (const Entry &E : Before.Records)
    if (E.Advised && E.Advised->RealBytes >= S.Config.MinSaving)
      Worthwhile.emplace(E.Where.File, E.writtenName());
  if (S.Config.MinSaving || S.Config.HeapOnly)
    Request.Wants = [&](const RecordKey &Key) {
      return Worthwhile.contains(Key);
    };
  Expected<FixResult> Result = fixProject(Files, withoutThresholds(S.Config),
                                          S.analysisOptions(), Request);
  if (!Result)
    return Result;

  std::set<SiteId> Fixed;
  for (FixOutcome &Outcome : Result->Outcomes) {
    const auto Found = ByName.find({Outcome.Where.File, Outcome.Name});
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
  Saved = (*Done)->Counted->savingOf(Fixed).total();
  return Result;
}

Expected<ExitCode> runFix(const Session &S) {
  const std::string &Root = S.Config.Root;
  if (S.Opts.Style != Format::Text && S.Opts.Style != Format::JSON)
    return createStringError("fix writes text or json");
  if (S.Opts.Undo && S.Opts.OnlyDiff)
    return createStringError("--undo and --diff do not go together");
  if (S.Opts.Undo || hasJournal(Root)) {
    if (S.Opts.OnlyDiff)
      return createStringError("an earlier fix was interrupted; " +
                               RecoveryHint);
    if (Error Failure =
            recover(Root, S.Opts.Undo ? Recovery::Undo : Recovery::Finish))
      return Failure;
    S.note(S.Opts.Undo ? "took back the interrupted fix"
                       : "finished the interrupted fix");
    if (S.Opts.Undo)
      return ExitCode::Clean;
  }

  Expected<JobList> Named = findJobs(S.Opts.Given, S.Config);
  if (!Named)
    return Named.takeError();
  Expected<JobList> All =
      findJobs(S.Opts.Given, S.Config, /*WholeDatabase=*/true);
  if (!All)
    return All.takeError();

  FixRequest Request;
  Request.Narrows = S.Opts.Narrows;
  if (!S.Opts.Given.Paths.empty())
    Request.Scope = Named->Jobs;
  std::optional<uint64_t> RealBytes;
  Expected<FixResult> Result =
      S.Opts.Counting.IsWanted
          ? fixByRealBytes(S, *All, Request, RealBytes.emplace())
          : fixProject(*All, S.Config, S.analysisOptions(), Request);
  if (!Result)
    return Result.takeError();
  llvm::append_range(Result->Trouble.Errors, Named->Problems);

  if (!S.Opts.OnlyDiff && !Result->Changes.empty()) {
    if (Error Failure = checkInputs(*Result, Root))
      return Failure;
    if (Error Failure = commitChanges(Result->Changes, Root))
      return Failure;
  }
  if (Error Failure = printResult(S, *Result))
    return Failure;
  S.printTrouble(Result->Trouble);
  printAssumptionSummary(Result->Outcomes, llvm::errs());

  const size_t RefusedCount =
      llvm::count_if(Result->Outcomes, std::not_fn(&FixOutcome::isEdited));
  printTotals(S, *Result, RefusedCount, RealBytes);
  if (!Result->Trouble.Errors.empty() && !S.Opts.AllowErrors)
    return ExitCode::Trouble;
  return RefusedCount ? ExitCode::Findings : ExitCode::Clean;
}

/// One run checks the fixes of all of \p Findings, which are in one source
/// file.
static void attachFixes(const Session &S, const JobList &Own,
                        ArrayRef<Finding *> Findings) {
  AnalysisOptions Analysis = S.Opts.Analysis;
  Analysis.CacheFolder.clear();
  const std::string &File = Findings.front()->Where.File;
  FixRequest Request;
  Request.Wants = [&](const RecordKey &Key) { return Key.first == File; };
  Request.SeeksOmittedFiles = false;
  std::optional<FixResult> Result =
      llvm::expectedToOptional(fixProject(Own, S.Config, Analysis, Request));
  if (!Result)
    return;
  std::set<StringRef> Whole;
  for (const FixOutcome &Outcome : Result->Outcomes)
    if (Outcome.Status == FixStatus::Fixed)
      Whole.insert(Outcome.Name);
  for (Finding *F : Findings) {
    const std::vector<Edit> &Edits = Result->OwnEdits[{File, F->Subject}];
    if (Whole.contains(F->RecordName) &&
        llvm::all_of(Edits, [&](const Edit &E) { return E.File == File; }))
      F->Fix = composeEdits(Edits, {});
  }
}

void attachFixes(const Session &S, const JobList &Files, Report &Results) {
  std::map<std::string, std::vector<Finding *>> ByFile;
  for (Finding &F : Results.Findings)
    if (F.Fixable && !isHeader(F.Where.File))
      ByFile[F.Where.File].push_back(&F);
  std::map<std::string, std::vector<Job>> Jobs;
  for (const Job &J : Files.Jobs)
    Jobs[relativeTo(realPath(J.File, "/"), S.Config.Root)].push_back(J);
  for (const auto &[File, Findings] : ByFile)
    if (Jobs.contains(File))
      attachFixes(S,
                  {Jobs.at(File),
                   {},
                   Files.DatabasePath,
                   Files.BuildFolder,
                   Files.SourceFolder,
                   Files.Assembly},
                  Findings);
}

} // namespace padlint
