// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Gives each record the fewest changes that reach its smallest size.
///
///     values → Usage → changes → LayoutEvaluator → Selection → advice

#ifndef PADLINT_ADVICE_ADVISER_H
#define PADLINT_ADVICE_ADVISER_H

#include "advice/LayoutEvaluator.h"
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
  /// Its layouts. The next three are parallel to them.
  std::vector<RecordId> Records;
  std::vector<uint64_t> OldSizes;
  std::vector<std::optional<Advice>> Advised;
  /// After all the steps, in the best order.
  std::vector<Record> Changed;

  // What `fix --narrow` does under the settings.
  std::vector<Narrowing> Narrowings;
  std::vector<AdviceStep> AppliedSteps;
  std::vector<Assumption> Assumed;
  Prototype Applied;
};

/// \p Source must have the facts of its uses and of its values.
/// A definition without advice is left out.
std::vector<RecordAdvice> advise(const Program &Source,
                                 const SourceNotes &Notes,
                                 const Settings &Config, ProjectView &Project,
                                 ArrayRef<ColdField> Cold = {});

/// Gives the entries of \p Results their advice, or their lack of it. They may
/// be of another parse than \p All.
void attachAdvice(ArrayRef<RecordAdvice> All, Report &Results);

} // namespace padlint

#endif // PADLINT_ADVICE_ADVISER_H
