// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// From the files to the findings, with a census if one is asked for.

#ifndef PADLINT_TOOL_PADLINT_ANALYSIS_H
#define PADLINT_TOOL_PADLINT_ANALYSIS_H

#include "Session.h"
#include "census/Survey.h"
#include "lint/Lint.h"

namespace padlint {

struct Analysis {
  /// The session's, with the allocator that the profile shows.
  Settings Config;
  ShardData Data;
  /// These two point into the program.
  LintResult Linted;
  std::unique_ptr<Survey> Counted;
};

/// With --shard, leaves this machine's share in \p Files.
Expected<std::unique_ptr<Analysis>> analyse(const Session &S, JobList &Files);

} // namespace padlint

#endif // PADLINT_TOOL_PADLINT_ANALYSIS_H
