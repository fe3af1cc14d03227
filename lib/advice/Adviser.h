// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Gives each record the fewest changes that reach its smallest size.
///
///     values → Usage → changes → LayoutEvaluator → Selection → advice

#ifndef PADLINT_ADVICE_ADVISER_H
#define PADLINT_ADVICE_ADVISER_H

#include "advice/LayoutEvaluator.h"
#include "advice/Revision.h"
#include "model/Assumption.h"
#include "model/Report.h"
#include "model/SourceNotes.h"

namespace padlint {

/// A change that `fix` can make, with what it takes to write it.
struct Narrowing {
  /// Of the field's declaration, or of one of its enumeration's.
  std::string File;
  FieldForm How;
  FieldTraits Field;
  /// Set if the enumeration gets an underlying type.
  TextSpan BaseText;
};

/// The advice for one definition.
struct RecordAdvice {
  SiteId Site = 0;
  /// Its layouts. The next two are parallel to them.
  std::vector<RecordId> Records = {};
  std::vector<uint64_t> OldSizes = {};
  std::vector<std::optional<Advice>> Advised = {};
  /// Set if the advice is withheld.
  std::optional<Cause> Obstacle = {};

  // All the steps that shrink it, and what they make of it.
  std::vector<AdviceStep> BestSteps = {};
  Prototype Best = {};
  /// The orders that its derived classes need with them.
  std::map<RecordId, Revision> Derived = {};
  /// Whether `fix` can write all those steps, if it may assume.
  bool IsWritable = false;

  // What `fix --narrow` does under the settings.
  std::vector<Narrowing> Narrowings = {};
  std::vector<AdviceStep> AppliedSteps = {};
  std::vector<Assumption> Assumed = {};
  Prototype Applied = {};

  /// Its steps are then listed only if the record is merely public.
  void withhold(const Cause &Why);
};

/// What a report wants of advice, and a fix has no use for.
struct AdviceRequest {
  std::vector<ColdField> Cold;
  /// The objects of each definition, if they were counted.
  std::function<uint64_t(SiteId)> CountAt;
};

/// \p Source must have the facts of its uses and of its values. A definition
/// without advice is left out. Only with a \p Request is there advice that is
/// withheld, or on the order of a base.
std::vector<RecordAdvice> advise(const Program &Source,
                                 const SourceNotes &Notes,
                                 const Settings &Config, ProjectView &Project,
                                 const AdviceRequest *Request);

/// Gives the entries of \p Results their advice, or their lack of it. They may
/// be of another parse than \p All.
void attachAdvice(ArrayRef<RecordAdvice> All, Report &Results);

} // namespace padlint

#endif // PADLINT_ADVICE_ADVISER_H
