// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Gives findings the identities by which services follow them across commits.

#ifndef PADLINT_REPORT_FINGERPRINTS_H
#define PADLINT_REPORT_FINGERPRINTS_H

#include "model/Report.h"

namespace padlint {

/// One for each of \p Findings, and no two alike. No line or size goes in, so a
/// finding keeps it through edits.
std::vector<std::string> fingerprint(ArrayRef<Finding> Findings);

/// For each line of \p Text, the `primaryLocationLineHash` that GitHub's upload
/// action would give it.
std::vector<std::string> hashLines(StringRef Text);

} // namespace padlint

#endif // PADLINT_REPORT_FINGERPRINTS_H
