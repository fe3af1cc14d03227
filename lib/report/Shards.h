// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Joins the reports of the machines that shared a project.

#ifndef PADLINT_REPORT_SHARDS_H
#define PADLINT_REPORT_SHARDS_H

#include "report/JSON.h"

namespace padlint {

class ShardMerger {
public:
  /// Fails for a report that is no shard, a repeat, or from another run.
  Error add(StoredReport Stored);
  /// The records of all the shards. Fails if one is missing.
  Expected<ShardData> finish();

private:
  ShardData Whole;
  std::set<unsigned> Seen;
};

} // namespace padlint

#endif // PADLINT_REPORT_SHARDS_H
