// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Ranks all that could be done to a program's memory in one list.
///
///     orders, advice, wishes → RecordSteps ┐
///     holdings               → HeapSteps   ┴ Plan

#ifndef PADLINT_CENSUS_PLAN_H
#define PADLINT_CENSUS_PLAN_H

#include "advice/Adviser.h"
#include "census/Survey.h"

namespace padlint {

struct PossibleStep {
  /// All but its savings.
  PlanStep Shown;
  Scenario Effect;
};

/// A step for each of \p Findings that has an order. \p Prospects says what
/// `fix` would make of them, where that is known.
void addOrderSteps(Survey &Counted, ArrayRef<Finding> Findings,
                   const std::map<SiteId, FixProspect> &Prospects,
                   std::vector<PossibleStep> &Into);

void addAdviceSteps(Survey &Counted, ArrayRef<RecordAdvice> All,
                    std::vector<PossibleStep> &Into);

/// A step for each record that \p Wishes change. See imagine().
Error addWhatIfSteps(Survey &Counted, ArrayRef<std::string> Wishes,
                     const SourceNotes &Notes, std::vector<PossibleStep> &Into);

/// Flat containers, pools, and another allocator.
void addHeapSteps(Survey &Counted, std::vector<PossibleStep> &Into);

/// Those of \p Steps that are worth taking, the largest saving first. Steps
/// that save the same keep their order.
std::vector<PlanStep> makePlan(const Survey &Counted,
                               std::vector<PossibleStep> Steps);

} // namespace padlint

#endif // PADLINT_CENSUS_PLAN_H
