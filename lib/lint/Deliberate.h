// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Recognises layouts whose padding is there on purpose.

#ifndef PADLINT_LINT_DELIBERATE_H
#define PADLINT_LINT_DELIBERATE_H

#include "config/Settings.h"
#include "lint/Suppressions.h"
#include "model/Report.h"
#include "rules/LayoutEngine.h"

namespace padlint {

/// The reasons, from the code alone, to leave \p R as it is. \p Facts are
/// those about its definition.
std::vector<KeepReason> findKeepReasons(const Record &R,
                                        ArrayRef<OrderFact> Facts,
                                        const Settings &Config,
                                        const Suppressions &Comments,
                                        const LayoutEngine &Engine);

/// Adds facts for the variables that no file of \p Source defines, so that a
/// linker script or assembly code must. Unless it \p IsWhole, that is assumed
/// only where there is no operating system, and so no library, to supply them.
void keepUndefinedVariables(Program &Source, bool IsWhole);

/// Whether \p Name is like `reserved2`, `__pad`, `sh_pad` or `mPadding`.
bool namesFiller(StringRef Name);

} // namespace padlint

#endif // PADLINT_LINT_DELIBERATE_H
