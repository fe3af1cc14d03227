// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the smallest order, and among those the gentlest.

#ifndef PADLINT_ORDER_OPTIMISER_H
#define PADLINT_ORDER_OPTIMISER_H

#include "order/OrderProblem.h"

namespace padlint {

/// Bounds on the search, in placements. They count steps and not time, so a
/// result is the same on every machine.
struct StepLimits {
  uint64_t ForSize = 300'000;
  uint64_t ForMoves = 20'000;
};

struct Solution {
  /// The items in their new order.
  std::vector<unsigned> Items;
  /// The sum of the variants' sizes. No variant is larger than as written.
  uint64_t Total = 0;
  /// Zero if no smaller order was found.
  unsigned Moves = 0;
  /// No order within the constraints has a smaller total.
  bool Minimal = false;
};

/// The smallest order. Among equals it keeps the first item first if it can,
/// and then moves the fewest items. \p Problem has at least one unit.
Solution findOrder(const OrderProblem &Problem, const StepLimits &Limits = {});

} // namespace padlint

#endif // PADLINT_ORDER_OPTIMISER_H
