// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the records at fault when a batch of edits fails its checks.

#ifndef PADLINT_FIX_BLAME_H
#define PADLINT_FIX_BLAME_H

#include "fix/Verifier.h"
#include "workspace/Workspace.h"

namespace padlint {

/// What is wrong with a batch once it is applied.
struct Trial {
  std::vector<Discrepancy> Found;
  std::vector<FailedJob> Failures;
};

using TryBatch = llvm::function_ref<Expected<Trial>(ArrayRef<Candidate>)>;

/// At least one record of \p Batch, which ended in \p First, with its fault.
/// Faults in separate files are tracked down together, by halving the suspects
/// of each, so the trials grow with the logarithm of those and not with the
/// faults.
Expected<std::map<RecordKey, Cause>> blame(ArrayRef<Candidate> Batch,
                                           const Trial &First, TryBatch Try);

} // namespace padlint

#endif // PADLINT_FIX_BLAME_H
