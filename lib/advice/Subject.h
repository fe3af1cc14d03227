// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A definition that is up for advice, and the project around it.

#ifndef PADLINT_ADVICE_SUBJECT_H
#define PADLINT_ADVICE_SUBJECT_H

#include "advice/ProjectView.h"
#include "advice/Proposal.h"
#include "advice/Usage.h"
#include "describe/RuntimeLayouts.h"
#include "order/Constraints.h"

namespace padlint {

struct AdviceContext {
  const Program &Source;
  RuntimeLayouts &Layouts;
  const Usage &Known;
  ProjectView &Project;
  /// See findObstacles().
  const std::map<SiteId, Cause> &Obstacles;
  /// The bases whose padding earlier advice has used.
  const llvm::DenseSet<SiteId> &FilledBases;
  /// The enumerations that a record with an obstacle holds, or that are not
  /// ours to edit.
  const llvm::DenseSet<ValueKey> &FixedEnums;
  /// By an enumeration: why its header, or a record that holds it, is not
  /// proven.
  const llvm::DenseMap<ValueKey, std::string> &EnumCaveats;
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
  /// Why its layout is not proven free to change, or nothing.
  std::string Caveat = {};

  ValueKey keyOf(const Field &F) const {
    return keyOfMember(Written.Site, F.Name);
  }
};

/// Narrower enumerations and integers, and flags as bits.
void addNarrowings(const Subject &S, const AdviceContext &Around,
                   std::vector<Proposal> &Into);

/// The same for the properties of an Objective-C class.
void addPropertyNarrowings(const Subject &S, const AdviceContext &Around,
                           std::vector<Proposal> &Into);

/// Fields that can go, go elsewhere, or be constructed in another order.
void addRestructurings(const Subject &S, const AdviceContext &Around,
                       std::vector<Proposal> &Into);

/// The atomics and locks of the layout \p Id that contend for a cache line.
std::vector<AdviceStep> findFalseSharing(const Subject &S, RecordId Id,
                                         const AdviceContext &Around);

} // namespace padlint

#endif // PADLINT_ADVICE_SUBJECT_H
