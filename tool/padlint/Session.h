// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What every verb needs: the options, the settings, and the two output
/// streams.

#ifndef PADLINT_TOOL_PADLINT_SESSION_H
#define PADLINT_TOOL_PADLINT_SESSION_H

#include "Options.h"
#include "report/Formats.h"
#include "report/JSON.h"

namespace padlint {

enum class ExitCode : uint8_t { Clean, Findings, Trouble };

struct Session {
  Options Opts;
  Settings Config;
  PathStyle Paths;
  /// The temporary files of the profiles that `--run` has made.
  mutable std::vector<std::string> Recordings = {};
  mutable bool HasRecorded = false;

  static Expected<Session> open(Options Opts);

  /// The options for an analysis of the inputs, with a progress line on a
  /// terminal.
  AnalysisOptions analysisOptions() const;
  /// Lets \p Write fill the output. A file appears whole or not at all.
  Error writeOutput(llvm::function_ref<void(raw_ostream &)> Write) const;
  void note(const Twine &Message) const;
  /// Prints the notices and errors of \p Results.
  void printTrouble(const Report &Results) const;
};

Expected<StoredReport> readReport(StringRef Path);

/// `check`, `show` and `verify`.
Expected<ExitCode> runAnalysis(const Session &S);
/// `census` and `advise`.
Expected<ExitCode> runCensus(const Session &S);
Expected<ExitCode> runMerge(const Session &S);
Expected<ExitCode> runDiff(const Session &S);
Expected<ExitCode> runFix(const Session &S);

/// Gives a checked fix to each finding whose record no other file can see.
void attachFixes(const Session &S, const JobList &Files, Report &Results);

} // namespace padlint

#endif // PADLINT_TOOL_PADLINT_SESSION_H
