// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// From a program's records to a report. Every front end comes through here.

#ifndef PADLINT_LINT_LINT_H
#define PADLINT_LINT_LINT_H

#include "lint/Advice.h"
#include "lint/Settings.h"
#include "lint/SourceNotes.h"
#include "model/Report.h"

namespace padlint {

struct LintResult {
  /// Sorted, so that it does not depend on how the program was gathered.
  Report Results;
  /// The advice behind each padding finding. It points into the program.
  std::map<SiteId, Advice> Plans;
};

LintResult lint(const Program &Source, const SourceNotes &Notes,
                const Settings &Config);

/// Why `fix` will not edit the definition of \p R, whatever uses it has.
std::optional<std::string> whyNotEditable(const Record &R, bool InGeneratedFile,
                                          const Settings &Config);

/// Why `fix` will not edit \p File, as the end of a sentence about its
/// contents.
std::optional<std::string> whyNotEditable(StringRef File, bool IsGenerated);

} // namespace padlint

#endif // PADLINT_LINT_LINT_H
