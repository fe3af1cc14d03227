// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The ways to print a report. Each is one file.

#ifndef PADLINT_REPORT_FORMATS_H
#define PADLINT_REPORT_FORMATS_H

#include "model/FixOutcome.h"
#include "model/Report.h"
#include "model/SourceNotes.h"
#include "report/Changes.h"
#include "report/Wording.h"

namespace padlint {

/// Turns a Location::File into a path that works from the user's folder.
struct PathStyle {
  std::string Root;
  std::string WorkingFolder;
  /// The Git checkout, which hosting services resolve paths against.
  std::string Repository;

  std::string local(StringRef File) const {
    return File.empty() ? ""
                        : relativeTo(absoluteFrom(File, Root), WorkingFolder);
  }
  std::string inRepository(StringRef File) const {
    return File.empty() ? "" : relativeTo(absoluteFrom(File, Root), Repository);
  }
  /// "file:line:column", or as much of it as is known, safe for a terminal.
  std::string spell(const Location &Where) const;
};

/// Prints one line in Clang's manner, in colour if \p OS takes it.
void printDiagnostic(const Location &Where, StringRef Severity,
                     const Twine &Message, const PathStyle &Paths,
                     raw_ostream &OS);

/// Findings as Clang diagnostics.
void printDiagnostics(ArrayRef<Finding> Findings, const PathStyle &Paths,
                      raw_ostream &OS);

/// The table of one layout, with its byte map, and its explanation if it has
/// one.
void printLayout(const Entry &E, const PathStyle &Paths, raw_ostream &OS);

/// The object as machine words, as a debugger's `x/4gx` shows it.
void printWords(const Entry &E, raw_ostream &OS);

/// Such as "bit-flags a, b: a flag that holds only 0 or 1 ...".
std::string describeStep(const AdviceStep &Advised);

/// The entries that have advice of the kind \p Which, those that save the most
/// first.
std::vector<const Entry *> rankAdvice(ArrayRef<Entry> Records,
                                      std::optional<Advice> Entry::*Which);
/// The advice for \p E, which has some, without its place.
void printAdvice(const Entry &E, raw_ostream &OS);
/// \p OnlyWithheld leaves out what a plan has.
void printAdvice(const Report &Results, bool OnlyWithheld,
                 const PathStyle &Paths, raw_ostream &OS);
void writeAdviceAsMarkdown(const Report &Results, bool OnlyWithheld,
                           raw_ostream &OS);

struct CensusView {
  /// In each table.
  size_t MostRows = 0;
  bool OnlyPlan = false;
};

void printCensus(const Census &Counted, CensusView View, const PathStyle &Paths,
                 raw_ostream &OS);
void writeCensusAsMarkdown(const Census &Counted, CensusView View,
                           raw_ostream &OS);

/// The counts of `check`, and the findings that save the most.
void printSummary(const Report &Results, const PathStyle &Paths,
                  raw_ostream &OS);

/// The layouts on which our rules and Clang differ, and the count that agree.
void printVerdicts(const Report &Results, const PathStyle &Paths,
                   raw_ostream &OS);

/// \p Read gives the text of the files that fixes edit.
void writeSARIF(const Report &Results, const PathStyle &Paths,
                SourceReader Read, raw_ostream &OS);
void writeGitHub(const Report &Results, const PathStyle &Paths,
                 raw_ostream &OS);
void writeGitLab(const Report &Results, const PathStyle &Paths,
                 raw_ostream &OS);
void writeMarkdown(const Report &Results, raw_ostream &OS);
void writeHTML(const Report &Results, raw_ostream &OS);

/// What `fix` did, as Clang diagnostics.
void printOutcomes(ArrayRef<FixOutcome> Outcomes, const PathStyle &Paths,
                   raw_ostream &OS);

/// Groups what was assumed, or would have to be, by its cause, and offers the
/// settings that would settle it.
void printAssumptionSummary(ArrayRef<FixOutcome> Outcomes, raw_ostream &OS);

void printChanges(const Changes &Found, const PathStyle &Paths,
                  raw_ostream &OS);
void writeChangesAsJSON(const Changes &Found, raw_ostream &OS);
void writeChangesAsMarkdown(const Changes &Found, raw_ostream &OS);

/// Passes on the Markdown that \p Write gives, or as many of its lines as fit
/// in a job summary of GitHub.
void writeJobSummary(raw_ostream &OS,
                     llvm::function_ref<void(raw_ostream &)> Write);

/// The prose of \p Found, and its place if it has one.
std::string describeCause(const Cause &Found);

/// \p Text as Markdown that shows it literally, on one line, even in a table.
std::string escapeMarkdown(StringRef Text);

/// "varies" for a record with trailing data.
std::string describeHeapBytes(const Finding &F);

/// \p Findings by real bytes, then by heap bytes saved, then by bytes.
std::vector<const Finding *> rankFindings(ArrayRef<Finding> Findings);

} // namespace padlint

#endif // PADLINT_REPORT_FORMATS_H
