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
  ShardData Data;
  /// These two point into the program.
  LintResult Linted;
  std::unique_ptr<Survey> Counted;
};

/// With --shard, leaves this machine's share in \p Files.
Expected<std::unique_ptr<Analysis>> analyse(const Session &S, JobList &Files);

/// What `census` and `advise` share: analyses the inputs and writes the report,
/// by way of \p Print if it is to be text or Markdown.
Expected<Report>
writeDocument(const Session &S, StringRef VerbName,
              llvm::function_ref<void(const Report &, raw_ostream &)> Print);

} // namespace padlint

#endif // PADLINT_TOOL_PADLINT_ANALYSIS_H
