// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Cuts the raw text of C wherever a declaration at file scope may end.

#ifndef PADLINT_PARSE_SHORTCUTS_STRETCHES_H
#define PADLINT_PARSE_SHORTCUTS_STRETCHES_H

#include "model/LLVM.h"
#include <vector>

namespace padlint {

/// The tokens between two cuts. Macros and #if can make a cut wrong, so only a
/// parse tells what a stretch holds.
struct Stretch {
  unsigned Begin = 0;
  unsigned End = 0;
  bool HasDirective = false;
  /// There is one between this stretch and the one before.
  bool FollowsDirective = false;
  /// It is `NAME(...)` alone: whole declarations, or the start of the next.
  bool IsMacroUse = false;
  /// It is the `=` and the braces of a large table, and defines no record as it
  /// is written. The stretch before it declares the table.
  bool IsTable = false;
};

/// \p Text is a whole file, followed by a null.
std::vector<Stretch> cutIntoStretches(StringRef Text);

} // namespace padlint

#endif // PADLINT_PARSE_SHORTCUTS_STRETCHES_H
