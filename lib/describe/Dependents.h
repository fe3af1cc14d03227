// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What a new order does to the records built from a record.

#ifndef PADLINT_DESCRIBE_DEPENDENTS_H
#define PADLINT_DESCRIBE_DEPENDENTS_H

#include "describe/Entries.h"

namespace padlint {

/// A record that shrinks along with another.
struct Dependent {
  std::string Name;
  uint64_t Size = 0;
  uint64_t NewSize = 0;
  /// Unknown where the sizes are lower bounds.
  std::optional<uint64_t> HeapSaving;
};

class Dependents {
public:
  /// Only the effects on \p Reported are found.
  Dependents(ArrayRef<RecordId> Reported, RuntimeLayouts &Layouts,
             EntryBuilder &Entries);

  bool hasUsers(RecordId Id) const { return Users.contains(Id); }

  /// Whether \p Id is defined in a union that would be no smaller even if each
  /// of its alternatives had its best order.
  bool isDwarfedInUnion(RecordId Id) const;
  /// The records that embed or derive from those of \p Plan and shrink with
  /// them, the largest saving first.
  std::vector<Dependent> of(const Reordering &Plan);

private:
  uint64_t subclassBits(RecordId Subclass, RecordId Class,
                        const FieldOrder &Order);

  RuntimeLayouts &Layouts;
  EntryBuilder &Entries;
  llvm::DenseMap<RecordId, SmallVector<RecordId, 1>> Users;
};

} // namespace padlint

#endif // PADLINT_DESCRIBE_DEPENDENTS_H
