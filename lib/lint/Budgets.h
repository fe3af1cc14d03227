// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Holds records to the sizes that the settings allow them.

#ifndef PADLINT_LINT_BUDGETS_H
#define PADLINT_LINT_BUDGETS_H

#include "lint/Settings.h"
#include "model/Report.h"

namespace padlint {

/// The finding for whichever of \p Layouts, which share a definition, misses
/// one of \p Budgets by the most.
std::optional<Finding> checkBudgets(ArrayRef<Entry> Layouts,
                                    ArrayRef<Budget> Budgets);

} // namespace padlint

#endif // PADLINT_LINT_BUDGETS_H
