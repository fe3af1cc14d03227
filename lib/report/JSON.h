// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The JSON report, written and read back.

#ifndef PADLINT_REPORT_JSON_H
#define PADLINT_REPORT_JSON_H

#include "facts/Program.h"
#include "model/FixOutcome.h"
#include "model/Report.h"
#include "model/SourceNotes.h"

namespace padlint {

/// What `merge` needs of one machine's run. Findings depend on the whole
/// project, so a shard carries its records and not just its results.
struct ShardData {
  unsigned Index = 0;
  unsigned Count = 0;
  /// A hash of the files of all shards, which tells one run from another.
  uint64_t Project = 0;
  Program Source;
  SourceNotes Notes;
  /// The shards together are all of a database.
  bool IsOfWholeDatabase = false;
  /// It has what the rule for exposed padding needs.
  bool HasExposures = false;

  void map(auto &IO) {
    IO("index", Index);
    IO("count", Count);
    IO("project", Project);
    IO("program", Source);
    IO("notes", Notes);
    IO.sparse("whole_database", IsOfWholeDatabase);
    IO.sparse("exposed_padding", HasExposures);
  }
};

struct StoredReport {
  Report Results;
  std::optional<ShardData> Shard;

  void map(auto &IO) {
    Results.map(IO);
    IO.sparse("shard", Shard);
  }
};

void writeJSON(const Report &Results, const ShardData *Shard, raw_ostream &OS);
/// The document of `fix`.
void writeJSON(const std::vector<FixOutcome> &Outcomes,
               const std::vector<Problem> &Errors, raw_ostream &OS);

Expected<StoredReport> parseJSON(StringRef Text);

} // namespace padlint

#endif // PADLINT_REPORT_JSON_H
