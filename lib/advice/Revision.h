// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What a change does to one record, told by the names of its fields. It serves
/// any file's view of the record, and several can be combined.

#ifndef PADLINT_ADVICE_REVISION_H
#define PADLINT_ADVICE_REVISION_H

#include "config/Settings.h"
#include "describe/Reordering.h"
#include "model/Arrangement.h"

namespace padlint {

class Revision {
public:
  Revision() = default;
  /// The changes that turn \p Before into \p After.
  Revision(const Record &Before, const Record &After);
  /// The order that \p Plan gives its layout number \p Column.
  Revision(const Reordering &Plan, size_t Column, const Program &Source);

  /// Adds the changes of \p Other that do not contradict these.
  void combine(const Revision &Other);
  void applyTo(Record &R) const;

private:
  /// The fields that change, are new, or with no value are gone.
  std::map<std::string, std::optional<Field>> Fields;
  /// Empty if no field moves.
  std::map<std::string, size_t> Ranks;
};

/// A program of only \p Roots and what they are made of, for trying changes on.
Program copyWithParts(ArrayRef<RecordId> Roots, const Program &Source);

/// The layout of the record \p Id after \p Change.
Arrangement arrangeRevised(RecordId Id, const Revision &Change,
                           const Program &Source, const Settings &Config);

} // namespace padlint

#endif // PADLINT_ADVICE_REVISION_H
