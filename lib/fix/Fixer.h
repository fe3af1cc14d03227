// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reorders the records of a whole project, in memory.

#ifndef PADLINT_FIX_FIXER_H
#define PADLINT_FIX_FIXER_H

#include "model/FixOutcome.h"
#include "rewrite/Edits.h"
#include "workspace/Workspace.h"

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

/// Applies every order that can be shown to keep the program's meaning, round
/// by round until none is left. Each round is parsed and checked before it is
/// kept. No file is written.
Expected<FixResult> fixProject(const JobList &Files, const Settings &Config,
                               AnalysisOptions Analysis,
                               const FixRequest &Request);

} // namespace padlint

#endif // PADLINT_FIX_FIXER_H
