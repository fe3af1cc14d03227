// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Holds a layout from our rules against Clang's.

#ifndef PADLINT_RULES_COMPARE_H
#define PADLINT_RULES_COMPARE_H

#include "model/Layout.h"
#include "model/Program.h"

namespace padlint {

/// Describes the first difference between \p Ours and \p Clangs, which are
/// layouts of \p R. Returns nothing if they agree.
std::optional<std::string> firstDifference(const Record &R, const Layout &Ours,
                                           const ClangLayout &Clangs,
                                           const Program &Source);

/// \p Ours with Clang's size, alignment and offsets put in.
Layout withClangFigures(Layout Ours, const ClangLayout &Clangs);

} // namespace padlint

#endif // PADLINT_RULES_COMPARE_H
