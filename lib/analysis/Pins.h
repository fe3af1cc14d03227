// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Holds in place the fields that casts rely on.

#ifndef PADLINT_ANALYSIS_PINS_H
#define PADLINT_ANALYSIS_PINS_H

#include "analysis/Shapes.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace padlint {

class Pins {
public:
  Pins(const Shapes &Types, std::set<OrderFact> &Into)
      : Types(Types), Facts(Into) {}

  /// If an \p Outer starts with an \p Inner, at any depth, keeps it so.
  bool pinLeadingRecord(SymbolKey Outer, SymbolKey Inner, const Cause &Why);
  /// The same for a number or a pointer with that Shape::Part::Likeness.
  bool pinLeadingScalar(SymbolKey Outer, uint64_t Likeness, const Cause &Why);
  /// The same memory is read as \p A and as \p B. Pins what they share at the
  /// front, and returns whether they share anything.
  bool pinSharedFront(SymbolKey A, SymbolKey B, const Cause &Why);
  /// If \p Record ends in an array, at any depth, keeps it so.
  bool pinTrailingArray(SymbolKey Record, const Location &Where);
  /// The field \p Name keeps an alignment of \p Bytes, if it has that now.
  void keepAligned(SymbolKey Record, StringRef Name, uint64_t Bytes,
                   const Location &Where);

  /// Notes that a pointer to \p Record travels under another type.
  void noteCast(SymbolKey Record, const Location &Where);
  /// Nobody knows as what those records are read at the other end. So each
  /// keeps what C programs rely on most: its first field, its trailing array,
  /// and the fields at its front that another of them has too.
  void pinCastRecords();

private:
  void pinThrough(const Shape &Record, size_t Index, const Cause &Why);
  bool pinLeading(SymbolKey Outer,
                  llvm::function_ref<bool(const Shape::Part &)> IsSought,
                  const Cause &Why);
  bool pinCommonFields(const Shape &A, const Shape &B, const Cause &Why);

  const Shapes &Types;
  std::set<OrderFact> &Facts;
  /// How many leading parts of each shape are pinned.
  llvm::DenseMap<const Shape *, size_t> PinnedCount;
  llvm::DenseSet<const Shape *> PinnedTails;
  llvm::MapVector<const Shape *, Location> CastRecords;
  /// Records of one name from unrelated files can seem to hold each other.
  unsigned Depth = 0;
};

} // namespace padlint

#endif // PADLINT_ANALYSIS_PINS_H
