// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Keeps the account of what a fix did to each record, and what stopped it.

#ifndef PADLINT_FIX_OUTCOMES_H
#define PADLINT_FIX_OUTCOMES_H

#include "model/FixOutcome.h"
#include "workspace/Workspace.h"

namespace padlint {

class Outcomes {
public:
  /// \p After has the new declarations.
  void addNarrowed(const Finding &Subject, const RecordAdvice &Advised,
                   const Snapshot &Before, const Snapshot &After);
  void addUnnarrowed(const Finding &Subject, const RecordAdvice &Advised,
                     Cause Why);
  /// \p Before is the project that \p Batch was planned for.
  void addReordered(ArrayRef<Candidate> Batch, const Snapshot &Before);

  /// Adds what is left to do in \p Project. Those that were edited come first.
  std::vector<FixOutcome> finish(const Workspace &Project,
                                 const std::map<RecordKey, Cause> &Refusals);

private:
  /// A new one is refused, and has \p Size.
  FixOutcome &outcomeOf(const Finding &Subject, uint64_t Size);
  void listObstacles(const Workspace &Project,
                     const std::map<RecordKey, Cause> &Refusals);
  void listKept(const Workspace &Project);

  std::vector<FixOutcome> All;
  std::map<RecordKey, size_t> Indices;
};

} // namespace padlint

#endif // PADLINT_FIX_OUTCOMES_H
