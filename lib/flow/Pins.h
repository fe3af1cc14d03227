// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Turns what was found about a type into limits on the order of its fields.

#ifndef PADLINT_FLOW_PINS_H
#define PADLINT_FLOW_PINS_H

#include "flow/Shapes.h"
#include "llvm/ADT/DenseSet.h"

namespace padlint {

/// Why, and by which way.
struct Evidence {
  Cause End;
  std::vector<Cause> Path;
};

/// Evidence is costly to spell out, and most of it would only repeat a pin.
using LazyEvidence = llvm::function_ref<Evidence()>;

/// What two records must have in common to count as sharing a field.
enum class Match : uint8_t { Types, TypesAndNames };

class Pins {
public:
  explicit Pins(const Shapes &Types) : Types(Types) {}

  /// No field of \p Record may move.
  void freezeOwnFields(SymbolKey Record, LazyEvidence Why,
                       bool IsDoubt = false);
  /// Nor may one of a record within it. Only the first evidence is kept, but a
  /// mere doubt does not hide a later certainty.
  void freeze(SymbolKey Record, LazyEvidence Why, bool IsDoubt = false);

  /// If \p Record starts with a scalar of \p Size bytes, or of any size for 0,
  /// keeps it so.
  bool pinLeadingScalar(SymbolKey Record, uint64_t Size, LazyEvidence Why);

  /// The same memory is read as \p A and as \p B. Pins what they share at the
  /// front, and returns whether they share anything.
  bool pinSharedFront(SymbolKey A, SymbolKey B, Match Kind, LazyEvidence Why);

  /// The field \p Name keeps an alignment of \p Bytes, if it has that now.
  void keepAligned(const Shape &Record, StringRef Name, uint64_t Bytes,
                   LazyEvidence Why);

  std::set<OrderFact> take();

private:
  void pinThrough(const Shape &Record, size_t Index, LazyEvidence Why);
  bool pinLeading(SymbolKey Outer,
                  llvm::function_ref<bool(const Shape::Part &)> IsSought,
                  LazyEvidence Why);
  bool pinCommonFields(const Shape &A, const Shape &B, Match Kind,
                       LazyEvidence Why);

  const Shapes &Types;
  std::set<OrderFact> Facts;
  /// Each with whether that was for a doubt.
  llvm::DenseMap<SiteId, bool> Frozen;
  llvm::DenseMap<SymbolKey, bool> FrozenWhole;
  /// How many leading parts of each shape are pinned.
  llvm::DenseMap<const Shape *, size_t> PinnedCount;
  /// Records of one name from unrelated files can seem to hold each other.
  unsigned Depth = 0;
};

} // namespace padlint

#endif // PADLINT_FLOW_PINS_H
