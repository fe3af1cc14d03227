// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A definition that is up for advice, and the project around it.

#ifndef PADLINT_ADVICE_SUBJECT_H
#define PADLINT_ADVICE_SUBJECT_H

#include "advice/Proposal.h"
#include "advice/Usage.h"
#include "describe/RuntimeLayouts.h"
#include "order/Constraints.h"

namespace padlint {

struct Surroundings {
  const Program &Source;
  RuntimeLayouts &Layouts;
  const Usage &Known;
  /// The definitions whose layout has another owner, or that are not ours to
  /// edit.
  const llvm::DenseSet<SiteId> &Untouchable;
  /// The enumerations that one of those holds, or that are not ours to edit.
  const llvm::DenseSet<ValueKey> &FixedEnums;
  /// By a base: the classes that derive from it directly.
  const llvm::DenseMap<RecordId, SmallVector<RecordId, 1>> &Derived;
  ArrayRef<ColdField> Cold;
};

struct Subject {
  /// Its layouts.
  std::vector<RecordId> Records;
  /// The first of those.
  const Record &Written;
  Restrictions Limits;
  /// The named fields that all layouts have alike, and that nothing pins.
  std::vector<const Field *> Free = {};
  /// Why some of its uses may be out of sight, or nothing.
  std::string Doubt = {};

  ValueKey keyOf(const Field &F) const {
    return keyOfMember(Written.Site, F.Name);
  }
};

/// Narrower enumerations and integers, and flags as bits.
void addNarrowings(const Subject &S, const Surroundings &Around,
                   std::vector<Proposal> &Into);

/// Fields that can go, go elsewhere, or be constructed in another order.
void addRestructurings(const Subject &S, const Surroundings &Around,
                       std::vector<Proposal> &Into);

/// The atomics and locks of the layout \p Id that contend for a cache line.
std::vector<AdviceStep> findFalseSharing(const Subject &S, RecordId Id,
                                         const Surroundings &Around);

} // namespace padlint

#endif // PADLINT_ADVICE_SUBJECT_H
