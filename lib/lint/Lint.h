// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// From a program's records to a report. Every front end comes through here.

#ifndef PADLINT_LINT_LINT_H
#define PADLINT_LINT_LINT_H

#include "config/Settings.h"
#include "describe/Reordering.h"
#include "model/Report.h"
#include "model/SourceNotes.h"

namespace padlint {

struct LintResult {
  /// Sorted, so that it does not depend on how the program was gathered.
  Report Results;
  /// The advice behind each padding finding. It points into the program.
  std::map<SiteId, Reordering> Plans;
};

/// The records to check, with those of one definition side by side.
std::vector<RecordId> findReported(const Program &Source,
                                   const Settings &Config,
                                   const RuntimeLayouts &Layouts);

LintResult lint(const Program &Source, const SourceNotes &Notes,
                const Settings &Config);

} // namespace padlint

#endif // PADLINT_LINT_LINT_H
