// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What a new order does to the records built from a record.

#ifndef PADLINT_LINT_SIDEEFFECTS_H
#define PADLINT_LINT_SIDEEFFECTS_H

#include "lint/PaddingFinding.h"

namespace padlint {

class SideEffects {
public:
  /// Only the effects on \p Reported are found.
  SideEffects(ArrayRef<RecordId> Reported, RuntimeLayouts &Layouts,
              EntryBuilder &Entries);

  bool hasUsers(RecordId Id) const { return Users.contains(Id); }

  /// The records that embed or derive from those of \p Plan and shrink with
  /// them, the largest saving first.
  std::vector<SideEffect> of(const Advice &Plan);

private:
  uint64_t subclassBits(RecordId Subclass, RecordId Class,
                        const FieldOrder &Order);

  RuntimeLayouts &Layouts;
  EntryBuilder &Entries;
  llvm::DenseMap<RecordId, SmallVector<RecordId, 1>> Users;
};

} // namespace padlint

#endif // PADLINT_LINT_SIDEEFFECTS_H
