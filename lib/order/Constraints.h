// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Turns the records of one definition into a problem for the optimiser.

#ifndef PADLINT_ORDER_CONSTRAINTS_H
#define PADLINT_ORDER_CONSTRAINTS_H

#include "order/OrderProblem.h"
#include "rules/LayoutEngine.h"

namespace padlint {

/// The fields of all the variants of a definition, in one sequence.
struct Items {
  std::vector<const Field *> Fields;
  /// Parallel to the records. The placers are not set.
  std::vector<Variant> Variants;
};

/// Merges the fields of \p Records, each in the order that the compiler gives
/// them. Fields written at one place are one item.
Items mergeFields(ArrayRef<RecordId> Records, LayoutEngine &Engine);

/// What limits an order, beyond what the fields themselves say.
struct Restrictions {
  std::vector<OrderFact> Facts;
  /// The names of fields that stay in place.
  std::set<std::string> PinnedFields;
  /// See OrderProblem.
  uint64_t LargestOfUse = UINT64_MAX;
  /// No field moves to another run of public, protected or private members.
  bool KeepAccessSections = false;
  /// Synthesized ivars may be declared by hand, and so be placed freely.
  bool DeclareIvars = false;
  /// Ivars of this section and later ones may move into the @implementation.
  std::optional<unsigned> MergedSection = std::nullopt;
};

/// The problem of ordering \p Merged, which are the fields of \p Records.
OrderProblem constrain(const Items &Merged, ArrayRef<RecordId> Records,
                       const Restrictions &Limits, LayoutEngine &Engine);

} // namespace padlint

#endif // PADLINT_ORDER_CONSTRAINTS_H
