// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Holds a layout from our rules against one that was observed.

#ifndef PADLINT_RULES_COMPARE_H
#define PADLINT_RULES_COMPARE_H

#include "facts/Program.h"
#include "model/Layout.h"

namespace padlint {

/// Describes the first difference between \p Ours and \p Theirs, which are
/// layouts of \p R. Returns nothing if they agree.
std::optional<std::string> firstDifference(const Record &R, const Layout &Ours,
                                           const ObservedLayout &Theirs,
                                           Producer From,
                                           const Program &Source);

/// \p Ours with the observed size, alignment and offsets put in.
Layout withObservedFigures(Layout Ours, const ObservedLayout &Theirs);

} // namespace padlint

#endif // PADLINT_RULES_COMPARE_H
