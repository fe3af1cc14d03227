// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The question put to the optimiser.

#ifndef PADLINT_ORDER_ORDERPROBLEM_H
#define PADLINT_ORDER_ORDERPROBLEM_H

#include "rules/FieldPlacer.h"

namespace padlint {

/// One layout that an order must serve: a target, an instantiation or a
/// configuration. The *items* to order are the fields of all variants.
struct Variant {
  const FieldPlacer *Placer = nullptr;
  /// For each item, its index in this variant's record, if it is there.
  std::vector<std::optional<unsigned>> Fields;

  /// This variant's fields when the items are in \p Items.
  FieldOrder fieldOrder(ArrayRef<unsigned> Items) const {
    FieldOrder Order;
    for (const unsigned Item : Items)
      if (const std::optional<unsigned> &Index = Fields[Item])
        Order.push_back(*Index);
    return Order;
  }
};

/// Consecutive items that move as one.
struct Unit {
  unsigned FirstItem = 0;
  unsigned ItemCount = 1;
  /// The innermost group around the unit. A group's units stay together.
  unsigned Group = 0;
  /// Units of a lower stage come first.
  unsigned Stage = 0;
  /// The unit keeps its index among the items.
  bool Pinned = false;
  /// The units that must come before this one.
  SmallVector<unsigned, 0> After;
};

struct OrderProblem {
  /// As written, which must itself satisfy the constraints.
  std::vector<Unit> Units;
  /// The group around each group. Group 0 is the whole record.
  std::vector<unsigned> GroupParents{0};
  std::vector<Variant> Variants;
  /// If no order can have a total this small, the written one is the answer.
  uint64_t LargestOfUse = UINT64_MAX;
};

} // namespace padlint

#endif // PADLINT_ORDER_ORDERPROBLEM_H
