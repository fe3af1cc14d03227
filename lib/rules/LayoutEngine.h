// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Lays out records from their descriptions alone.

#ifndef PADLINT_RULES_LAYOUTENGINE_H
#define PADLINT_RULES_LAYOUTENGINE_H

#include "facts/Program.h"
#include "model/Layout.h"
#include "rules/FieldPlacer.h"
#include <memory>
#include <unordered_map>

namespace padlint {

/// Computes and remembers the layouts of a program's records. It never reads
/// Program::Observed.
class LayoutEngine {
public:
  /// Whose rules apply to a record that GCC builds.
  enum Dialect : uint8_t { AsBuilt, AsClang };

  explicit LayoutEngine(const Program &Source, Dialect Rules = AsBuilt)
      : Source(Source), Rules(Rules) {}

  /// An engine that takes \p Changed to be laid out as \p Replacement, and any
  /// other part as \p Parent has it.
  LayoutEngine(LayoutEngine &Parent, RecordId Changed, Layout Replacement);

  const Record &record(RecordId Id) const { return Source.record(Id); }
  const Target &targetOf(const Record &R) const;

  /// The layout of the record as it is written.
  const Layout &layout(RecordId Id);

  /// The layout that the record would have with its fields in \p Order.
  Layout layout(RecordId Id, const FieldOrder &Order);

  /// The order in which the compiler places the fields: as written, except
  /// that synthesized ivars are sorted by size.
  FieldOrder compilerOrder(RecordId Id);

  /// The rules for one record, ready to price any number of orders.
  std::unique_ptr<FieldPlacer> placer(RecordId Id);

private:
  const Program &Source;
  Dialect Rules;
  LayoutEngine *Parent = nullptr;
  std::unordered_map<RecordId, Layout> Layouts;
};

} // namespace padlint

#endif // PADLINT_RULES_LAYOUTENGINE_H
