// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reorders the records of a whole project, in memory.

#ifndef PADLINT_FIX_FIXER_H
#define PADLINT_FIX_FIXER_H

#include "model/FixOutcome.h"
#include "project/Analyser.h"
#include "project/Jobs.h"
#include "rewrite/Edits.h"

namespace padlint {

struct FileChange {
  std::string Original;
  /// Sorted, and against Original.
  std::vector<Edit> Edits;
};

struct FixResult {
  /// By Location::File.
  std::map<std::string, FileChange> Changes;
  /// Those that were edited come first.
  std::vector<FixOutcome> Outcomes;
  /// By Location::File and Finding::Subject: the edits of each record that
  /// needed no other's first. They are against the original text.
  std::map<std::pair<std::string, std::string>, std::vector<Edit>> OwnEdits;
  /// Every file that was read, as it was then.
  std::vector<Probe> Inputs;
  /// The errors and notices of the first parse.
  Report Trouble;
};

struct FixRequest {
  /// If set, only the records that these jobs see are reordered.
  std::optional<std::vector<Job>> Scope;
  /// Unsaved text, which the changes then start from.
  Overlay Buffers;
  /// If set, only the findings that it accepts are fixed.
  std::function<bool(const Finding &)> Wants;
  /// Whether to search the project for files that the database omits.
  bool SeeksOmittedFiles = true;
};

/// Applies every order that can be shown to keep the program's meaning, round
/// by round until none is left. Each round is parsed and checked before it is
/// kept. No file is written.
Expected<FixResult> fixProject(const JobList &Files, const Settings &Config,
                               AnalysisOptions Analysis,
                               const FixRequest &Request);

} // namespace padlint

#endif // PADLINT_FIX_FIXER_H
