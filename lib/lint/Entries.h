// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Describes layouts in the terms of a report.

#ifndef PADLINT_LINT_ENTRIES_H
#define PADLINT_LINT_ENTRIES_H

#include "heap/Allocator.h"
#include "lint/Advice.h"
#include "model/Report.h"

namespace padlint {

class EntryBuilder {
public:
  /// Without \p Chosen, each target gets its usual allocator.
  EntryBuilder(const Program &Source, RuntimeLayouts &Layouts,
               std::optional<Allocator> Chosen)
      : Source(Source), Layouts(Layouts), Chosen(Chosen) {}

  /// The record as it is written, held against Clang's layout. Where the two
  /// differ, the figures are Clang's.
  Entry describe(RecordId Id);

  /// What \p Plan makes of its layout number \p Column.
  Suggestion describe(const Advice &Plan, size_t Column);

  /// The bucket and heap cost of an object of \p R that is \p Bytes long.
  void price(const Record &R, uint64_t Bytes, Arrangement &Into);

private:
  RulesResult compare(RecordId Id);
  void arrange(const Record &R, const Layout &Placed, Arrangement &Into);
  const Heap &heapOf(const Record &R);

  const Program &Source;
  RuntimeLayouts &Layouts;
  std::optional<Allocator> Chosen;
  /// By Record::TargetId.
  std::map<uint64_t, Heap> Heaps;
};

/// The name under which a report lists \p Part of \p R.
std::string nameOf(const Slot &Part, const Record &R,
                   const LayoutEngine &Engine);

} // namespace padlint

#endif // PADLINT_LINT_ENTRIES_H
