// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reorders the records of a whole project, in memory.

#ifndef PADLINT_PROJECT_FIXER_H
#define PADLINT_PROJECT_FIXER_H

#include "project/Analyser.h"
#include "project/Jobs.h"
#include "rewrite/Edits.h"

namespace padlint {

struct FileChange {
  std::string Original;
  /// Sorted, and against Original.
  std::vector<Edit> Edits;
};

struct FixedRecord {
  std::string Name;
  Location Where;
  uint64_t OldSize = 0;
  uint64_t NewSize = 0;
  uint64_t HeapSaving = 0;
};

struct RefusedRecord {
  Finding Unfixed;
  std::string Reason;
  Location Cause;
  /// It shrank, but a use keeps it from the smallest order.
  bool InPart = false;
};

struct FixResult {
  /// By Location::File.
  std::map<std::string, FileChange> Changes;
  std::vector<FixedRecord> Fixed;
  std::vector<RefusedRecord> Refused;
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
};

/// Applies every order that can be shown to keep the program's meaning, round
/// by round until none is left. Each round is parsed and checked before it is
/// kept. No file is written.
Expected<FixResult> fixProject(const JobList &Files, const Settings &Config,
                               AnalysisOptions Analysis,
                               const FixRequest &Request);

} // namespace padlint

#endif // PADLINT_PROJECT_FIXER_H
