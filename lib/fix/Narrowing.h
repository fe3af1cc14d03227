// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Turns the steps of advice that narrow fields into edits, and checks what
/// they did.

#ifndef PADLINT_FIX_NARROWING_H
#define PADLINT_FIX_NARROWING_H

#include "fix/Verifier.h"
#include "workspace/Workspace.h"

namespace padlint {

class NarrowingPlans {
public:
  /// Adds to \p Refusals the records whose edits, or whose order after them,
  /// cannot be made.
  NarrowingPlans(Workspace &Project, std::map<RecordKey, Cause> &Refusals);

  /// One for each record with such steps. Its HeapBytes are the footprint.
  const std::vector<Finding> &subjects() const { return Subjects; }
  std::vector<Candidate>
  candidates(const std::map<RecordKey, Cause> &Refusals) const;
  const RecordAdvice &adviceFor(const Candidate &C) const {
    return All[C.Subject - Subjects.data()];
  }

  /// No new error or overload, no record larger than it was, and for those of
  /// \p Applied an order as small as was promised.
  std::vector<Discrepancy> check(const Snapshot &After,
                                 ArrayRef<Candidate> Applied) const;

private:
  const Workspace &Project;
  /// These three are parallel.
  std::vector<RecordAdvice> All;
  std::vector<Finding> Subjects;
  std::vector<std::vector<Edit>> Edits;
};

} // namespace padlint

#endif // PADLINT_FIX_NARROWING_H
