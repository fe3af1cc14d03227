// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Describes layouts in the terms of a report.

#ifndef PADLINT_DESCRIBE_ENTRIES_H
#define PADLINT_DESCRIBE_ENTRIES_H

#include "describe/Doubts.h"
#include "describe/Reordering.h"
#include "heap/Heap.h"
#include "model/Report.h"

namespace padlint {

class EntryBuilder {
public:
  /// Without \p Chosen, each target gets its usual allocator.
  EntryBuilder(const Program &Source, RuntimeLayouts &Layouts,
               std::optional<Allocator> Chosen)
      : Source(Source), Layouts(Layouts), Chosen(Chosen),
        AsClang(Source, LayoutEngine::AsClang),
        Unsure(Layouts.engine(), AsClang) {}

  /// The record as it is written, held against each observed layout. Where one
  /// differs, the figures are that one's.
  Entry describe(RecordId Id);

  /// The record as our rules lay it out.
  Arrangement arrange(RecordId Id);
  /// What \p Plan makes of its layout number \p Column.
  Suggestion describe(const Reordering &Plan, size_t Column);

  /// The bucket and heap cost of an object of \p R that is \p Bytes long.
  void price(const Record &R, uint64_t Bytes, uint64_t Align,
             Arrangement &Into);

private:
  RulesResult compare(RecordId Id);
  ObjCResult describeInstance(RecordId Id, const Layout &Placed);
  void arrange(const Record &R, const Layout &Placed, Arrangement &Into);
  const Heap &heapOf(const Record &R);

  const Program &Source;
  RuntimeLayouts &Layouts;
  std::optional<Allocator> Chosen;
  /// Used only for the records that GCC builds.
  LayoutEngine AsClang;
  Doubts Unsure;
  /// By Record::TargetId.
  std::map<uint64_t, Heap> Heaps;
};

/// The name under which a report lists \p Part of \p R.
std::string nameOf(const Slot &Part, const Record &R,
                   const LayoutEngine &Engine);

/// Descriptions can differ in ways that make no difference to the layout. Those
/// of one name and target are adjacent in \p Entries.
std::vector<Entry> distinctLayouts(std::vector<Entry> Entries);

} // namespace padlint

#endif // PADLINT_DESCRIBE_ENTRIES_H
