// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The findings that a project has agreed to live with.

#ifndef PADLINT_LINT_BASELINE_H
#define PADLINT_LINT_BASELINE_H

#include "model/Report.h"

namespace padlint {

/// A finding as a baseline remembers it: without a line, so that it survives
/// edits, and relative to the project's root, so that it survives a new clone.
struct KnownFinding {
  std::string File;
  std::string Record;
  std::string RuleName;
  uint64_t Bytes = 0;

  auto operator<=>(const KnownFinding &) const = default;
};

/// The text of a baseline: a version line, then one sorted line per finding,
/// so that Git merges independent changes.
std::string formatBaseline(ArrayRef<Finding> Findings);

Expected<std::vector<KnownFinding>> parseBaseline(StringRef Text);

struct BaselineResult {
  unsigned Hidden = 0;
  /// The entries that no finding needs.
  std::vector<KnownFinding> Unused;
};

/// Removes the findings that \p Known has and that are no worse than there.
BaselineResult applyBaseline(std::vector<KnownFinding> Known,
                             std::vector<Finding> &Findings);

/// applyBaseline, with the file at \p Path. An empty path hides nothing.
Expected<BaselineResult> applyBaselineFile(StringRef Path,
                                           std::vector<Finding> &Findings);

} // namespace padlint

#endif // PADLINT_LINT_BASELINE_H
