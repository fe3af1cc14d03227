// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Among the orders of a size, finds one close to the order as written.

#ifndef PADLINT_ORDER_FEWESTMOVES_H
#define PADLINT_ORDER_FEWESTMOVES_H

#include "order/SearchSpace.h"

namespace padlint {

/// For each item, whether it is among the fewest that must be taken out and
/// put back to reach the permutation \p Items.
std::vector<bool> findMoved(ArrayRef<unsigned> Items);
unsigned countMoves(ArrayRef<unsigned> Items);

/// Completes the partial order in \p Space, to a total size of at most
/// \p Total, by moving fewer than \p Moves items, and as few as possible.
/// Returns the units in order, or nothing if no such order exists or \p Steps
/// do not suffice to find it.
std::optional<std::vector<unsigned>> findFewerMoves(SearchSpace &Space,
                                                    uint64_t Total,
                                                    unsigned Moves,
                                                    uint64_t Steps);

} // namespace padlint

#endif // PADLINT_ORDER_FEWESTMOVES_H
