// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Writes budgets that hold the largest records at the sizes they have now.

#ifndef PADLINT_CENSUS_BUDGETS_H
#define PADLINT_CENSUS_BUDGETS_H

#include "config/Settings.h"
#include "model/Report.h"

namespace padlint {

struct BudgetEdit {
  /// The whole settings file.
  std::string Text;
  size_t Added = 0;
};

/// \p Text, which is that of the settings file, with a budget for each of the
/// \p Most largest records in the census of \p Results that has none.
Expected<BudgetEdit> addBudgets(StringRef Text, const Settings &Config,
                                const Report &Results, size_t Most);

} // namespace padlint

#endif // PADLINT_CENSUS_BUDGETS_H
