// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Analysis.h"
#include "Measurement.h"
#include "advice/WhatIf.h"
#include "census/BlindSpots.h"
#include "census/Plan.h"
#include "census/Ranking.h"
#include "dwarf/Matching.h"
#include "fix/Journal.h"
#include "lint/Deliberate.h"
#include "model/Encoding.h"
#include "project/IncludeIndex.h"
#include "toolchain/FileTypes.h"
#include "workspace/Workspace.h"
#include "llvm/Support/Path.h"
#include <chrono>

namespace padlint {

namespace {

/// For --statistics.
class Stopwatch {
public:
  /// The seconds since the last call.
  double lap() {
    const Clock::time_point Now = Clock::now();
    return std::chrono::duration<double>(Now - std::exchange(Last, Now))
        .count();
  }

private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point Last = Clock::now();
};

} // namespace

/// Leaves this machine's share in \p Jobs. Returns a hash of them all.
static uint64_t takeShare(const Session &S, std::vector<Job> &Jobs) {
  std::vector<std::string> Files;
  std::vector<Job> Share;
  for (const Job &J : Jobs) {
    if ((Files.size() % S.Opts.ShardCount) + 1 == S.Opts.ShardIndex)
      Share.push_back(J);
    Files.push_back(relativeTo(J.File, S.Config.Root));
  }
  Jobs = std::move(Share);
  return stableHash(Files, S.Config.Targets, S.Config.SystemHeaders);
}

/// Many headers parse only after what their users include first. Puts such a
/// user in the place of each header of \p Files that is among \p Failures.
static bool useIncluders(const Session &S, ArrayRef<FailedJob> Failures,
                         JobList &Files) {
  const std::string &Root = S.Config.Root;
  std::set<std::string> Headers;
  for (const FailedJob &Failed : Failures)
    if (isHeader(Failed.File))
      Headers.insert(Failed.File);
  const std::optional<JobList> All =
      Headers.empty() || S.Opts.Given.Paths.empty()
          ? std::nullopt
          : llvm::expectedToOptional(
                findJobs(S.Opts.Given, S.Config, /*WholeDatabase=*/true));
  if (!All)
    return false;
  const IncludeIndex Includes(listSources(*All, Root).Files, Root);
  std::set<Job> Added;
  for (Job &J : Files.Jobs) {
    const std::string File = relativeTo(J.File, Root);
    if (const std::optional<Job> User =
            Headers.contains(File) ? Includes.findIncluder(File, *All, Root)
                                   : std::nullopt) {
      // It still fails if the user turns out not to read it.
      J.IsFallback = true;
      Added.insert(*User);
    }
  }
  for (const Job &J : Added)
    if (!llvm::is_contained(Files.Jobs, J))
      Files.Jobs.push_back(J);
  return !Added.empty();
}

/// The program of \p Files, in which only what they read is reported.
static Expected<Program> parseFiles(const Session &S, JobList Files,
                                    Analyser &Project, size_t &ParsedCount) {
  Project.setJobs(Files.Jobs);
  Expected<Program> Source = Project.run();
  ParsedCount = Project.parsedCount();
  if (!Source || !useIncluders(S, Project.failures(), Files))
    return Source;
  const std::set<std::string> Read = Project.filesRead();
  Project.setJobs(Files.Jobs);
  Source = Project.run();
  if (Source)
    std::erase_if(Source->observedBy(Producer::Clang), [&](const auto &Known) {
      const Record &R = Source->record(Known.first);
      return !R.ObjC && !Read.contains(R.Where.File);
    });
  return Source;
}

static Error parseProject(const Session &S, JobList &Files, Analyser &Project,
                          ShardData &Into, size_t &ParsedCount) {
  Into.Index = S.Opts.ShardIndex;
  Into.Count = S.Opts.ShardCount;
  Into.Project = S.Opts.ShardCount ? takeShare(S, Files.Jobs) : 0;
  if (Error Failure =
          parseFiles(S, Files, Project, ParsedCount).moveInto(Into.Source))
    return Failure;
  // A census may share the parse of `fix`, but goes by what `check` sees.
  std::erase_if(Into.Source.Facts, [](const OrderFact &Fact) {
    return Fact.Why && !Fact.isDeliberate() &&
           Fact.Why.Is != Code::DefaultedOrdering;
  });
  Into.Source.Problems.merge(Files.Problems);
  Into.Source.Notices.insert(Files.Notices.begin(), Files.Notices.end());
  VendorFinder Vendors(S.Config.Root, Files.SourceFolder);
  Into.Notes = readProjectNotes(Into.Source, S.Config, Vendors);
  Into.IsOfWholeDatabase = Files.IsWholeDatabase;
  if (!S.Opts.ShardCount)
    keepUndefinedVariables(Into.Source, Files.IsWholeDatabase);
  if (hasJournal(S.Config.Root))
    Into.Source.Notices.insert((WarningMark +
                                "an earlier fix was interrupted, so some files "
                                "may be edited and others not; " +
                                RecoveryHint)
                                   .str());
  return Error::success();
}

static void compareWithBinaries(const Session &S,
                                const std::set<DebugRecord> &Built,
                                Program &Source) {
  if (const size_t Count = addDebugLayouts(Built, Source))
    Source.Notices.insert(
        formatv("held {0} of {1} against DWARF", Count,
                countOf(Source.observedBy(Producer::Clang).size(), "record")));
  else
    Source.Problems.insert(
        {because(Code::ForeignBinary), {S.Opts.Binaries.front()}});
}

/// Advice needs every use of a record, whichever files were named.
static Error addAdvice(const Session &S, Analyser &Parser, Analysis &Done,
                       std::vector<PossibleStep> &Steps) {
  Expected<JobList> All =
      findJobs(S.Opts.Given, S.Config, /*WholeDatabase=*/true);
  if (!All)
    return All.takeError();
  Report &Results = Done.Linted.Results;
  Survey &Objects = *Done.Counted;
  // A census is only about the records that it has counted.
  std::set<RecordKey> Listed;
  for (const RecordId Id : Objects.selectedRecords())
    if (const Record &R = Objects.source().record(Id); Objects.countOf(Id))
      Listed.emplace(R.Where.File, R.writtenName());
  if (S.Opts.Action != Verb::Census)
    for (const Entry &E : Results.Records)
      Listed.emplace(E.Where.File, E.writtenName());
  if (Listed.empty())
    return Error::success();

  FixRequest Request;
  Request.Narrows = true;
  Request.Wants = [&](const RecordKey &Key) { return Listed.contains(Key); };
  const Settings Config = withoutThresholds(Done.Config);
  Workspace Project(Parser, *All, Config, Request);
  if (Error Failure = Project.open())
    return Failure;
  const AdviceRequest Wanted{Objects.findColdFields(),
                             std::bind_front(&Survey::countAt, &Objects)};
  std::vector<RecordAdvice> Advised = Project.advise(&Wanted);
  priceAdvice(Objects, S.Opts.Counting.IsWanted, Done.Config, Advised);
  attachAdvice(Advised, Results);
  if (S.Opts.Counting.IsWanted) {
    addOrderSteps(Objects, Results.Findings, Project.findProspects(), Steps);
    addAdviceSteps(Objects, Advised, Steps);
  }
  return Error::success();
}

static bool advises(const Session &S) {
  return S.Opts.Action == Verb::Advise || S.Opts.Action == Verb::Census ||
         S.Opts.Narrows;
}

/// Adds the census, the advice and the plan, or those of them that are wanted.
static Error count(const Session &S, const Measurements &Measured,
                   Analyser &Parser, Analysis &Done) {
  Report &Results = Done.Linted.Results;
  if (Error Failure = Survey::take(Done.Data.Source, Done.Linted.Plans,
                                   Done.Config, Measured)
                          .moveInto(Done.Counted))
    return Failure;
  std::vector<PossibleStep> Steps;
  if (!S.Opts.Counting.IsWanted)
    return addAdvice(S, Parser, Done, Steps);

  Survey &Counted = *Done.Counted;
  Counted.report(Results);
  Census &Result = *Results.Counted;
  for (const auto &[Why, Where] : Result.BlindSpots)
    printDiagnostic(Where, hidesMostOfHeap(Why) ? "error" : "warning",
                    spell(Why), S.Paths, llvm::errs());
  rankByRealBytes(Counted, Done.Config, Results.Findings);
  if (!advises(S))
    addOrderSteps(Counted, Results.Findings, {}, Steps);
  else if (Error Failure = addAdvice(S, Parser, Done, Steps))
    return Failure;
  if (Error Failure =
          addWhatIfSteps(Counted, S.Opts.WhatIfs, Done.Data.Notes, Steps))
    return Failure;
  addHeapSteps(Counted, Steps);
  Result.Plan = makePlan(Counted, std::move(Steps));
  return Error::success();
}

/// A run may take an hour, so what the options say of the source is tried
/// first.
static Error runProgram(const Session &S, const Recorder &Runner,
                        const Analysis &Parsed, Measurements &Into) {
  const std::map<SiteId, Reordering> NoOrders;
  auto Trial = Survey::take(Parsed.Data.Source, NoOrders, S.Config, Into);
  if (!Trial)
    return Trial.takeError();
  std::vector<PossibleStep> Unused;
  if (Error Failure =
          addWhatIfSteps(**Trial, S.Opts.WhatIfs, Parsed.Data.Notes, Unused))
    return Failure;
  return recordProfile(S, Runner).moveInto(Into.Run);
}

/// Reads or checks the inputs besides the source, which takes far longer.
static Error openInputs(const Session &S, Measurements &Measured,
                        std::optional<Recorder> &Runner,
                        std::set<DebugRecord> &Built) {
  const CensusOptions &Wanted = S.Opts.Counting;
  if (Wanted.Command)
    return Recorder::prepare(*Wanted.Command).moveInto(Runner);
  if (Wanted.ProfilePath)
    return readProfile(*Wanted.ProfilePath, S.Opts.Binaries)
        .moveInto(Measured.Run);
  for (const std::string &Path : S.Opts.Binaries)
    if (Error Failure = readDebugRecords(Path, Built))
      return Failure;
  return Error::success();
}

static PassSet choosePasses(const Session &S) {
  const bool IsJudged = S.Opts.Action == Verb::Check || S.Opts.ShardCount;
  return {.Uses = advises(S),
          .Storage = S.Opts.Counting.IsWanted || advises(S),
          .Values = advises(S),
          .Exposure = S.Config.ChecksExposedPadding && IsJudged};
}

Expected<std::unique_ptr<Analysis>> analyse(const Session &S, JobList &Files) {
  Stopwatch Watch;
  Measurements Measured{std::nullopt, S.Opts.Counting.Counts};
  std::optional<Recorder> Runner;
  std::set<DebugRecord> Built;
  if (Error Failure = openInputs(S, Measured, Runner, Built))
    return Failure;
  const double Reading = Watch.lap();

  auto Done = std::make_unique<Analysis>(S.Config);
  Program &Source = Done->Data.Source;
  size_t ParsedCount = 0;
  const bool Counts = S.Opts.Counting.IsWanted;
  const bool Surveys = Counts || advises(S);
  AnalysisOptions Options = S.analysisOptions();
  Options.Passes = choosePasses(S);
  Done->Data.HasExposures = Options.Passes.Exposure;
  Analyser Parser(Files, S.Config, std::move(Options));
  if (Error Failure = parseProject(S, Files, Parser, Done->Data, ParsedCount))
    return Failure;
  std::string Times = formatv("parsed {0} of {1} in {2:f3} s", ParsedCount,
                              countOf(Files.Jobs.size(), "file"), Watch.lap());
  // A file that did not parse may be the cause of a failure.
  auto Explained = [&](Error Failure) {
    Report Trouble;
    llvm::append_range(Trouble.Errors, Source.Problems);
    S.printTrouble(Trouble);
    return Failure;
  };

  if (S.Opts.Action == Verb::Verify && !S.Opts.Binaries.empty())
    compareWithBinaries(S, Built, Source);
  if (S.Opts.Action == Verb::Show)
    if (Error Failure = imagine(S.Opts.WhatIfs, Source))
      return Failure;
  if (Runner)
    if (Error Failure = runProgram(S, *Runner, *Done, Measured))
      return Explained(std::move(Failure));
  if (Measured.Run) {
    Times += formatv("; the profile took {0:f3} s", Reading + Watch.lap());
    if (!Done->Config.Heap)
      Done->Config.Heap = Measured.Run->Heap;
  }

  VendorFinder Vendors(S.Config.Root, Files.SourceFolder);
  for (const std::string &Written : S.Opts.Given.Paths) {
    const std::string Path = realPath(Written, S.Paths.WorkingFolder);
    const bool IsFolder = llvm::sys::fs::is_directory(Path);
    // A file stands for its folder, which has its header.
    if (Vendors.whyVendored(relativeTo(Path, S.Config.Root) +
                            (IsFolder ? "/-" : "")))
      Done->Config.NamedVendored.push_back(
          IsFolder ? Path : llvm::sys::path::parent_path(Path).str());
  }
  Done->Linted = lint(Source, Done->Data.Notes,
                      Counts ? withoutThresholds(Done->Config) : Done->Config);
  Times += formatv("; layout and ordering took {0:f3} s", Watch.lap());
  if (Counts || (Surveys && !Source.Targets.empty())) {
    if (Error Failure = count(S, Measured, Parser, *Done))
      return Explained(std::move(Failure));
    Times += formatv("; the census and advice took {0:f3} s", Watch.lap());
  }
  if (S.Opts.Statistics)
    Done->Linted.Results.Notices.push_back(std::move(Times));
  return Done;
}

} // namespace padlint
