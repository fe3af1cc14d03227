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

/// By Location::File.
using FileChanges = std::map<std::string, FileChange>;

struct FixResult {
  FileChanges Changes;
  /// The records that have edits, in the order of their first.
  std::vector<RecordKey> Edited;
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
/// It starts from the project as it was opened. A record for which \p Withhold
/// gives a reason is refused.
Expected<FixResult>
fixWorkspace(Workspace &Project,
             llvm::function_ref<Reason(const RecordKey &)> Withhold = nullptr);

using FixMethod = llvm::function_ref<Expected<FixResult>(Workspace &)>;

/// Opens a workspace, and fixes it by \p Method, or else by fixWorkspace.
Expected<FixResult> fixProject(const JobList &Files, const Settings &Config,
                               AnalysisOptions Analysis,
                               const FixRequest &Request,
                               FixMethod Method = nullptr);

} // namespace padlint

#endif // PADLINT_FIX_FIXER_H
