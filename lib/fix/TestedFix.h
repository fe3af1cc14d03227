// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Keeps only the edits with which the user's tests pass.

#ifndef PADLINT_FIX_TESTEDFIX_H
#define PADLINT_FIX_TESTEDFIX_H

#include "fix/Fixer.h"
#include "fix/TestCommand.h"

namespace padlint {

struct Testing {
  const TestCommand &Command;
  /// How long it took before any edit.
  Seconds FirstTime;
  /// Gets one line for each run.
  std::function<void(const std::string &)> Report;
};

/// Applies the edits and runs the tests. If they fail, finds each record at
/// fault by halving, and refuses it. The result is on disk, and has passed as a
/// whole. After an error, or without \p Keeps, the files are as they were.
Expected<FixResult> fixWithTests(Workspace &Project, const Testing &Tests,
                                 bool Keeps);

} // namespace padlint

#endif // PADLINT_FIX_TESTEDFIX_H
