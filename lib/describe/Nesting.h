// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Describes the records within a record, and those around it.

#ifndef PADLINT_DESCRIBE_NESTING_H
#define PADLINT_DESCRIBE_NESTING_H

#include "describe/Entries.h"

namespace padlint {

class Nesting {
public:
  /// Only records among \p Reported count as containers.
  Nesting(const Program &Source, ArrayRef<RecordId> Reported,
          EntryBuilder &Entries)
      : Source(Source), Reported(Reported), Entries(Entries) {}

  /// Gives each member of \p Described that is a record its own members and
  /// holes. An array shows its first element.
  void expand(RecordId Id, Entry &Described);
  /// Those that hold \p Id themselves, and not only through another record.
  std::vector<Container> containersOf(RecordId Id);

private:
  void expand(RecordId Id, llvm::MutableArrayRef<Member> Members,
              size_t &RowsLeft);

  const Program &Source;
  ArrayRef<RecordId> Reported;
  EntryBuilder &Entries;
  /// By the definition and name of what they hold, so that a container counts
  /// whichever files saw it.
  std::optional<std::map<std::pair<SiteId, StringRef>, std::set<Container>>>
      Containers;
};

} // namespace padlint

#endif // PADLINT_DESCRIBE_NESTING_H
