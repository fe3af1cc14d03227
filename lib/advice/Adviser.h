// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Gives each record the fewest changes that reach its smallest size.
///
///     values → Usage → changes → Workbench → Selection → advice

#ifndef PADLINT_ADVICE_ADVISER_H
#define PADLINT_ADVICE_ADVISER_H

#include "advice/Workbench.h"
#include "model/Report.h"
#include "model/SourceNotes.h"

namespace padlint {

/// A proven change, with what it takes to write it.
struct Narrowing {
  /// Of the field's declaration, or of its enumeration's.
  std::string File;
  FieldForm How;
  FieldTraits Field;
  /// Set if the enumeration gets an underlying type.
  TextSpan BaseText;
};

/// The advice for one definition.
struct Counsel {
  /// Its layouts. The next three are parallel to them.
  std::vector<RecordId> Records;
  std::vector<uint64_t> OldSizes;
  std::vector<std::optional<Advice>> Advised;
  /// After all the steps, in the best order.
  std::vector<Record> Changed;

  // What `fix --narrow` does.
  std::vector<Narrowing> Narrowings;
  std::vector<AdviceStep> ProvenSteps;
  Prototype Proven;
};

struct AdviceRequest {
  UnparsedFinder FindUnparsed;
  /// Why some uses of a record may be out of sight, or nothing.
  std::function<std::string(const Record &)> FindDoubt;
  /// Whether an enumeration's file may be edited.
  std::function<bool(StringRef File)> IsEditable;
  std::function<bool(const Record &)> Wants;
  ArrayRef<ColdField> Cold = {};
};

/// \p Source must have had the pass for values, and have the facts of its uses.
/// A definition without advice is left out.
std::vector<Counsel> advise(const Program &Source, const SourceNotes &Notes,
                            const Settings &Config,
                            const AdviceRequest &Request);

/// Gives the entries of \p Results their advice, or their lack of it. They may
/// be of another parse than \p All.
void attachAdvice(ArrayRef<Counsel> All, Report &Results);

} // namespace padlint

#endif // PADLINT_ADVICE_ADVISER_H
