// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Orders a C++ base so that its padding comes last, where the classes that
/// derive from it can use it.

#ifndef PADLINT_ADVICE_BASEORDER_H
#define PADLINT_ADVICE_BASEORDER_H

#include "advice/Revision.h"
#include "advice/Subject.h"

namespace padlint {

struct BaseOrder {
  Reordering Plan;
  /// The derived classes that need a new order of their own to gain from it.
  std::map<RecordId, Revision> Derived;
  AdviceStep Step;
};

/// Nothing unless some class gets smaller than the smallest order of each class
/// alone would make it.
std::optional<BaseOrder> findBaseOrder(const Subject &Base,
                                       const AdviceContext &Around);

} // namespace padlint

#endif // PADLINT_ADVICE_BASEORDER_H
