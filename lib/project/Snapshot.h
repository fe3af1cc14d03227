// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A project at one stage of a fix, and the checks between two stages.

#ifndef PADLINT_PROJECT_SNAPSHOT_H
#define PADLINT_PROJECT_SNAPSHOT_H

#include "lint/Lint.h"
#include "project/Analyser.h"

namespace padlint {

/// Lines move during a fix, so a record is known by its file and name.
using RecordKey = std::pair<std::string, std::string>;

struct Snapshot {
  Overlay Text;
  Program Source;
  SourceNotes Notes;
  /// It points into Source.
  LintResult Linted;
  std::vector<FailedJob> Failures;

  static Expected<std::unique_ptr<Snapshot>>
  take(Analyser &Project, const Settings &Config, Overlay Text);
};

/// Something that edits changed and should not have.
struct Discrepancy {
  std::string Reason;
  Location Where;
  /// The name of the record that shows it, if one does.
  std::string RecordName;
};

/// Holds \p After against \p Before, from which it was made by applying the
/// plans for \p Applied: no new error, no record larger than it was or than was
/// promised, the same fields, and the same value for each in each initializer.
std::vector<Discrepancy> findDiscrepancies(const Snapshot &Before,
                                           const Snapshot &After,
                                           ArrayRef<const Finding *> Applied);

} // namespace padlint

#endif // PADLINT_PROJECT_SNAPSHOT_H
