// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Collects what is assumed of each record and what limits its order, and
/// spreads both to the records that share its bytes.

#ifndef PADLINT_ANALYSIS_VERDICTS_H
#define PADLINT_ANALYSIS_VERDICTS_H

#include "analysis/Pins.h"
#include "model/Assumption.h"

namespace padlint {

struct Verdicts {
  std::set<OrderFact> Limits;
  Assumptions Assumed;
  /// The records that are filled with bytes other than zero, and where.
  std::map<SiteId, Location> Patterned;
};

class VerdictBuilder {
public:
  explicit VerdictBuilder(const Program &Source)
      : Types(Source), Pinned(Types, Result.Limits) {}

  const Shapes &types() const { return Types; }
  Pins &pins() { return Pinned; }

  void assume(const Shape &Record, const Assumption &Made);
  /// For the records that \p Type names.
  void assume(SymbolKey Type, const Assumption &Made);
  /// Also for the user's records that their pointers lead to, since the code
  /// that gets a \p Type has their definitions too.
  void assumeReachable(SymbolKey Type, const Assumption &Made);
  /// The same memory is read as \p A and as \p B.
  void assumeAlike(SymbolKey A, SymbolKey B, const Location &Where);

  /// Adds \p Limit, which lacks only its site, for the records that \p Type
  /// names and for those within them.
  void limit(SymbolKey Type, const OrderFact &Limit);

  void notePattern(SymbolKey Type, const Location &Where);

  Verdicts finish();

private:
  /// Whether \p Record gets \p Made, which is about another record.
  bool admits(const Shape &Record, const Assumption &Made);
  void spread(const Shape &From, ArrayRef<Assumption> Causes);

  Shapes Types;
  Verdicts Result;
  Pins Pinned;
  llvm::MapVector<const Shape *, std::set<Assumption>> Own;
  llvm::DenseMap<std::pair<const Shape *, Code>, unsigned> PassedOn;
  std::set<std::pair<SymbolKey, Reason>> Reached;
  std::set<std::pair<SymbolKey, SymbolKey>> Punned;
  std::set<std::pair<const Shape *, OrderFact::Kind>> Limited;
};

} // namespace padlint

#endif // PADLINT_ANALYSIS_VERDICTS_H
