// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Prices changes to one definition by the rules, without a parse.

#ifndef PADLINT_ADVICE_LAYOUTEVALUATOR_H
#define PADLINT_ADVICE_LAYOUTEVALUATOR_H

#include "advice/Subject.h"

namespace padlint {

/// A definition after some changes and its best order.
struct Prototype {
  /// Both are parallel to Subject::Records. The fields are in the new order.
  std::vector<Record> Records;
  std::vector<uint64_t> Sizes;
  /// Indices into the merged fields. Empty if none moves.
  std::vector<unsigned> Order;
  uint64_t Total = 0;
};

class LayoutEvaluator {
public:
  LayoutEvaluator(const Subject &S, const Program &Source,
                  const std::map<std::string, uint64_t> &SuperclassSizes);

  /// Of two choices for one field, the first counts. No order is sought if none
  /// can have a total within \p LargestOfUse.
  const Prototype &build(ArrayRef<Choice> Choices,
                         uint64_t LargestOfUse = UINT64_MAX / ByteBits);

private:
  Prototype price(ArrayRef<Choice> Choices, uint64_t LargestOfUse);
  void apply(const Choice &Chosen, Field &F, Record &Holder);

  const Subject &S;
  /// The records that the subject is made of, and each trial.
  Program Scratch;
  RuntimeLayouts Layouts;
  /// With the LargestOfUse that each was built for.
  std::map<std::vector<Choice>, std::pair<Prototype, uint64_t>> Built;
};

} // namespace padlint

#endif // PADLINT_ADVICE_LAYOUTEVALUATOR_H
