// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The verbs that end in a report: check, show, verify and merge.

#include "Analysis.h"
#include "config/Spelling.h"
#include "lint/Baseline.h"
#include "lint/Deliberate.h"
#include "lint/Lint.h"
#include "model/Text.h"
#include "project/AtomicFile.h"
#include "report/Shards.h"

namespace padlint {

/// \p IsWhole says that all of the project was seen, so that an entry without
/// a finding is one that can go.
static Error hideKnownFindings(const Session &S, bool IsWhole,
                               Report &Results) {
  BaselineResult Applied;
  if (Error Failure = applyBaselineFile(S.Config.Baseline, Results.Findings)
                          .moveInto(Applied))
    return Failure;

  // A run without the thresholds would need the entries for what they hide.
  const bool HasThresholds =
      S.Config.HeapOnly || S.Config.MinSaving > (Results.Counted ? 0U : 1U);
  std::set<std::pair<StringRef, StringRef>> Seen;
  std::set<std::pair<StringRef, StringRef>> BelowThreshold;
  for (const Entry &E : Results.Records) {
    Seen.emplace(E.Where.File, E.writtenName());
    if (HasThresholds && E.Suggested && E.Keep.empty())
      BelowThreshold.emplace(E.Where.File, E.writtenName());
  }
  for (const KnownFinding &Idle : Applied.Unused)
    if ((IsWhole || Seen.contains({Idle.File, Idle.Record})) &&
        !BelowThreshold.contains({Idle.File, Idle.Record}))
      Results.Notices.push_back(
          formatv("the baseline's entry for '{0}' in {1} can go", Idle.Record,
                  Idle.File));
  if (Applied.Hidden)
    Results.Notices.push_back("the baseline hides " +
                              countOf(Applied.Hidden, "finding"));
  return Error::success();
}

static bool coversProject(const Session &S, const Report &Results) {
  return (S.Opts.Given.Paths.empty() || S.Opts.Action == Verb::Merge) &&
         !S.Opts.ShardCount && S.Config.Only.empty() && Results.Errors.empty();
}

/// Renaming a record would otherwise turn its budget off unnoticed.
static void reportIdleBudgets(const Session &S, Report &Results) {
  std::vector<StringRef> Names;
  for (const Entry &E : Results.Records)
    Names.emplace_back(E.Name);
  for (const Budget &B : S.Config.Budgets) {
    if (llvm::any_of(Results.Records, [&](const Entry &E) {
          return B.Records.matchesRecord(E);
        }))
      continue;
    Finding Idle;
    Idle.Broken = Rule::Budget;
    Idle.RecordName = Idle.Subject = B.Name;
    Idle.Where = {SettingsFileName.str(), B.Line, 1};
    Idle.WideColumn = 1;
    Idle.Message = formatv("no record matches the budget for '{0}'{1}", B.Name,
                           didYouMean(B.Name, Names));
    if (S.Config.FailsOnUnusedBudgets)
      Results.Findings.push_back(std::move(Idle));
    else
      Results.Notices.push_back(WarningMark.str() + Idle.Message);
  }
}

static Error applyBaselineOptions(const Session &S, Report &Results) {
  if (S.Opts.WriteBaseline.empty())
    return hideKnownFindings(S, coversProject(S, Results), Results);
  if (!Results.Errors.empty() && !S.Config.AllowsErrors) {
    Results.Notices.emplace_back("wrote no baseline, since it would be "
                                 "incomplete; --allow-errors writes it anyway");
    return Error::success();
  }
  if (Error Failure =
          writeAtomically(realPath(S.Opts.WriteBaseline, S.Paths.WorkingFolder),
                          formatBaseline(Results.Findings)))
    return Failure;
  const size_t Count =
      std::erase_if(Results.Findings, std::mem_fn(&Finding::failsCheck));
  Results.Notices.push_back(formatv(
      "recorded {0} in {1}", countOf(Count, "finding"), S.Opts.WriteBaseline));
  return Error::success();
}

static void printText(const Session &S, const Report &Results,
                      raw_ostream &OS) {
  if (S.Opts.Action == Verb::Verify) {
    printVerdicts(Results, S.Paths, OS);
  } else if (S.Opts.Action == Verb::Show) {
    llvm::ListSeparator BlankLine("\n");
    for (const Entry &E : Results.Records) {
      printLayout(E, S.Paths, OS << BlankLine);
      if (S.Opts.Words)
        printWords(E, OS);
    }
  } else {
    printDiagnostics(Results.Findings, S.Paths, OS);
  }
}

static void print(const Session &S, const Report &Results,
                  const ShardData *Shard, raw_ostream &OS) {
  const Overlay Unedited;
  SourceFiles Files(Unedited);
  switch (S.Opts.Style) {
  case Format::Text:
    printText(S, Results, OS);
    break;
  case Format::JSON:
    writeJSON(Results, Shard, OS);
    break;
  case Format::SARIF:
    writeSARIF(Results, S.Paths, Files.readerFrom(S.Config.Root), OS);
    break;
  case Format::GitHub:
    writeGitHub(Results, S.Paths, OS);
    break;
  case Format::GitLab:
    writeGitLab(Results, S.Paths, OS);
    break;
  case Format::Markdown:
    writeJobSummary(OS, [&](raw_ostream &Summary) {
      writeMarkdown(Results, Summary);
      if (Results.Counted)
        writeCensusAsMarkdown(*Results.Counted, {S.Opts.Counting.Top},
                              Summary << '\n');
    });
    break;
  case Format::HTML:
    writeHTML(Results, OS);
    break;
  }
}

static Expected<ExitCode> conclude(const Session &S, Report &Results,
                                   const JobList &Files,
                                   const ShardData *Shard) {
  const bool IsCheck =
      S.Opts.Action == Verb::Check || S.Opts.Action == Verb::Merge;
  if (Error Failure =
          IsCheck ? applyBaselineOptions(S, Results) : Error::success())
    return Failure;
  if (IsCheck && coversProject(S, Results))
    reportIdleBudgets(S, Results);
  if (S.Opts.Style == Format::SARIF)
    attachFixes(S, Files, Results);
  if (!S.Opts.WhatIfs.empty() && S.Config.Only.empty() &&
      S.Opts.Style == Format::Text)
    std::erase_if(Results.Records,
                  [](const Entry &E) { return !E.Rules.IsImagined; });
  if (Error Failure =
          S.writeOutput([&](raw_ostream &OS) { print(S, Results, Shard, OS); }))
    return Failure;
  S.printTrouble(Results);
  if (IsCheck)
    printSummary(Results, S.Paths, llvm::errs());

  if (!Results.Errors.empty() && !S.Config.AllowsErrors)
    return ExitCode::Trouble;
  const bool Fails =
      IsCheck
          ? llvm::any_of(Results.Findings, std::mem_fn(&Finding::failsCheck))
          : S.Opts.Action == Verb::Verify &&
                llvm::any_of(Results.Records, [](const Entry &E) {
                  return E.Rules.Outcome != Verdict::Agree;
                });
  return Fails ? ExitCode::Findings : ExitCode::Clean;
}

Expected<ExitCode> runAnalysis(const Session &S) {
  Expected<JobList> Files = findJobs(S.Opts.Given, S.Config);
  if (!Files)
    return Files.takeError();
  Expected<std::unique_ptr<Analysis>> Done = analyse(S, *Files);
  if (!Done)
    return Done.takeError();
  return conclude(S, (*Done)->Linted.Results, *Files,
                  S.Opts.ShardCount ? &(*Done)->Data : nullptr);
}

Expected<ExitCode> runMerge(const Session &S) {
  ShardMerger Merger;
  for (const std::string &Path : S.Opts.Given.Paths) {
    Expected<StoredReport> Stored = readReport(Path);
    if (!Stored)
      return Stored.takeError();
    if (S.Config.ChecksExposedPadding && Stored->Shard &&
        !Stored->Shard->HasExposures)
      return llvm::createFileError(
          Path, createStringError("this shard lacks what the rule needs; write "
                                  "it with --enable=exposed-padding too"));
    if (Error Failure = Merger.add(std::move(*Stored)))
      return llvm::createFileError(Path, std::move(Failure));
  }
  Expected<ShardData> Whole = Merger.finish();
  if (!Whole)
    return Whole.takeError();
  keepUndefinedVariables(Whole->Source, Whole->IsOfWholeDatabase);
  LintResult Linted = lint(Whole->Source, Whole->Notes, S.Config);
  return conclude(S, Linted.Results, {}, nullptr);
}

} // namespace padlint
