// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A project at one stage of a fix.

#ifndef PADLINT_FIX_SNAPSHOT_H
#define PADLINT_FIX_SNAPSHOT_H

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

} // namespace padlint

#endif // PADLINT_FIX_SNAPSHOT_H
