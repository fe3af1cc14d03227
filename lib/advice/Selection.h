// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Chooses the fewest changes that reach the smallest size.

#ifndef PADLINT_ADVICE_SELECTION_H
#define PADLINT_ADVICE_SELECTION_H

#include "advice/Workbench.h"

namespace padlint {

struct Selection {
  /// Empty if no change helps.
  std::vector<Choice> Choices;
  Prototype Result;
};

/// Takes only the forms without a doubt if \p OnlyProven. Each choice is
/// needed, and is in the gentlest form that serves. \p Proposals are sorted by
/// their bits, and \p Unchanged is the definition with only its best order.
Selection selectChanges(ArrayRef<Proposal> Proposals, bool OnlyProven,
                        const Prototype &Unchanged, Workbench &Bench);

} // namespace padlint

#endif // PADLINT_ADVICE_SELECTION_H
