// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Chooses the fewest changes that reach the smallest size.

#ifndef PADLINT_ADVICE_SELECTION_H
#define PADLINT_ADVICE_SELECTION_H

#include "advice/LayoutEvaluator.h"

namespace padlint {

struct Selection {
  /// Empty if no change helps.
  std::vector<Choice> Choices;
  Prototype Result;
};

enum class Admitted : uint8_t {
  Proven,
  /// The narrowings that `fix` can make.
  Writable,
  All,
};

/// Takes only the forms that \p Level admits. Each choice is
/// needed, and is in the gentlest form that serves. \p Proposals are sorted by
/// their bits, and \p Unchanged is the definition with only its best order.
Selection selectChanges(ArrayRef<Proposal> Proposals, Admitted Level,
                        const Prototype &Unchanged, LayoutEvaluator &Evaluator);

} // namespace padlint

#endif // PADLINT_ADVICE_SELECTION_H
