// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Analysis.h"
#include "advice/WhatIf.h"
#include "census/Ranking.h"
#include "census/profile/Recorder.h"
#include "dwarf/Matching.h"
#include "fix/Journal.h"
#include "lint/Deliberate.h"
#include "model/Encoding.h"
#include "project/IncludeIndex.h"
#include "toolchain/FileTypes.h"
#include "workspace/Workspace.h"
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

static Expected<Measurements> measure(const Session &S) {
  const CensusOptions &Wanted = S.Opts.Counting;
  Measurements Result{std::nullopt, Wanted.Counts};
  if (!Wanted.Command && !Wanted.ProfilePath)
    return Result;
  if (Wanted.Command && llvm::errs().is_displayed())
    S.note("running '" + *Wanted.Command + "' under heaptrack");
  if (Error Failure = (Wanted.Command ? recordProfile(*Wanted.Command)
                                      : readProfile(*Wanted.ProfilePath))
                          .moveInto(Result.Run))
    return Failure;
  return Result;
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
  const IncludeIndex Includes(*All, Root);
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
static Error addAdvice(const Session &S, Analyser &Parser, Analysis &Done) {
  Expected<JobList> All =
      findJobs(S.Opts.Given, S.Config, /*WholeDatabase=*/true);
  if (!All)
    return All.takeError();
  Report &Results = Done.Linted.Results;
  std::set<RecordKey> Listed;
  if (S.Opts.Action == Verb::Census)
    Listed = findLargest(Results, S.Opts.Counting.Top);
  else
    for (const Entry &E : Results.Records)
      Listed.emplace(E.Where.File, E.writtenName());
  if (Listed.empty())
    return Error::success();

  FixRequest Request;
  Request.Narrows = true;
  Request.Wants = [&](const RecordKey &Key) { return Listed.contains(Key); };
  const Settings Config = withoutThresholds(S.Config);
  Workspace Project(Parser, *All, Config, Request);
  if (Error Failure = Project.open())
    return Failure;
  std::vector<RecordAdvice> Advised = Project.advise(
      Done.Counted ? Done.Counted->findColdFields() : std::vector<ColdField>());
  priceAdvice(Done.Counted.get(), S.Config, Advised);
  attachAdvice(Advised, Results);
  return Error::success();
}

Expected<std::unique_ptr<Analysis>> analyse(const Session &S, JobList &Files) {
  Stopwatch Watch;
  // This comes first, since it is the likelier to fail.
  Expected<Measurements> Measured = measure(S);
  if (!Measured)
    return Measured.takeError();
  std::set<DebugRecord> Built;
  for (const std::string &Path : S.Opts.Binaries)
    if (Error Failure = readDebugRecords(Path, Built))
      return Failure;
  const double Measuring = Watch.lap();

  auto Done = std::make_unique<Analysis>();
  size_t ParsedCount = 0;
  const bool Advises = S.Opts.Action == Verb::Advise ||
                       S.Opts.Action == Verb::Census || S.Opts.Narrows;
  AnalysisOptions Options = S.analysisOptions();
  Options.Passes = {
      .Uses = Advises, .Storage = S.Opts.Counting.IsWanted, .Values = Advises};
  Analyser Parser(Files, S.Config, std::move(Options));
  if (Error Failure = parseProject(S, Files, Parser, Done->Data, ParsedCount))
    return Failure;
  const double Parsing = Watch.lap();

  if (!S.Opts.Binaries.empty())
    compareWithBinaries(S, Built, Done->Data.Source);
  if (Error Failure = imagine(S.Opts.WhatIfs, Done->Data.Source))
    return Failure;

  const Program &Source = Done->Data.Source;
  const bool Counts = S.Opts.Counting.IsWanted;
  Done->Linted = lint(Source, Done->Data.Notes,
                      Counts ? withoutThresholds(S.Config) : S.Config);
  Report &Results = Done->Linted.Results;
  std::string Times = formatv(
      "parsed {0} of {1} in {2:f3} s; layout and ordering took {3:f3} s",
      ParsedCount, countOf(Files.Jobs.size(), "file"), Parsing, Watch.lap());
  if (Counts) {
    if (Error Failure =
            Survey::take(Source, Done->Linted.Plans, S.Config, *Measured)
                .moveInto(Done->Counted)) {
      // A file that did not parse may be the cause.
      S.printTrouble(Results);
      return Failure;
    }
    Done->Counted->report(Results);
    rankByRealBytes(*Done->Counted, S.Config, Results.Findings);
    Times += formatv("; the profile took {0:f3} s, and the census {1:f3} s",
                     Measuring, Watch.lap());
  }
  if (Advises) {
    if (Error Failure = addAdvice(S, Parser, *Done))
      return Failure;
    Times += formatv("; advice took {0:f3} s", Watch.lap());
  }
  if (S.Opts.Statistics)
    Results.Notices.push_back(std::move(Times));
  return Done;
}

Expected<Report>
writeDocument(const Session &S, StringRef VerbName,
              llvm::function_ref<void(const Report &, raw_ostream &)> Print) {
  if (!isDocument(S.Opts.Style))
    return createStringError(VerbName + " writes text, json, markdown or html");
  Expected<JobList> Files = findJobs(S.Opts.Given, S.Config);
  if (!Files)
    return Files.takeError();
  Expected<std::unique_ptr<Analysis>> Done = analyse(S, *Files);
  if (!Done)
    return Done.takeError();

  Report &Results = (*Done)->Linted.Results;
  if (Error Failure = S.writeOutput([&](raw_ostream &OS) {
        if (S.Opts.Style == Format::JSON)
          writeJSON(Results, nullptr, OS);
        else if (S.Opts.Style == Format::HTML)
          writeHTML(Results, OS);
        else
          Print(Results, OS);
      }))
    return Failure;
  S.printTrouble(Results);
  return std::move(Results);
}

} // namespace padlint
