// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A project at one stage of a fix.

#ifndef PADLINT_WORKSPACE_SNAPSHOT_H
#define PADLINT_WORKSPACE_SNAPSHOT_H

#include "analysis/Verdicts.h"
#include "lint/Lint.h"
#include "project/Analyser.h"
#include "workspace/UnparsedText.h"

namespace padlint {

/// Lines move during a fix, so a record is known by its file and name.
using RecordKey = std::pair<std::string, std::string>;

inline RecordKey keyOf(const Finding &F) { return {F.Where.File, F.Subject}; }

struct Snapshot {
  Overlay Text;
  Program Source;
  SourceNotes Notes;
  /// What `check` would report. It points into Source.
  LintResult Checked;
  std::vector<FailedJob> Failures;
  /// The facts from the pass for uses, until limit() puts them back.
  std::set<OrderFact> UseFacts = {};
  /// The same within what the uses allow, once limit() has run.
  LintResult Limited = {};
  Assumptions Assumed = {};
  /// See Verdicts.
  std::map<SiteId, Location> Patterned = {};
  /// See Configurations::textOf.
  mutable std::optional<UnparsedText> Unparsed = {};

  /// \p Settle may add to the program before it is checked.
  static Expected<std::unique_ptr<Snapshot>>
  take(Analyser &Project, const Settings &Config, VendorFinder &Vendors,
       Overlay Text, llvm::function_ref<void(Program &)> Settle);

  /// Orders the records again, within what their uses and \p Found allow.
  void limit(Verdicts Found, const Settings &Config);

  /// Empty if the record is proven.
  ArrayRef<Assumption> assumptionsOf(SiteId Site) const;
  /// The fact that most likely keeps \p Site from its smallest order, if any
  /// does.
  std::optional<OrderFact> limitOf(SiteId Site) const;
};

/// The assumption that \p Plan makes, if it puts two runs of bit-fields into
/// one memory location.
std::optional<Assumption> assumeOfBitFields(const Reordering &Plan,
                                            const Program &Source);

} // namespace padlint

#endif // PADLINT_WORKSPACE_SNAPSHOT_H
