// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The list of uses that no order of the fields can break.
///
/// A use that is not on it becomes an assumption. One that certainly depends on
/// the layout becomes a limit as well.

#ifndef PADLINT_ANALYSIS_RULES_H
#define PADLINT_ANALYSIS_RULES_H

#include "analysis/CallGraph.h"
#include "analysis/Origins.h"
#include "analysis/Verdicts.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace padlint {

class Rules {
public:
  Rules(const CallGraph &Calls, bool AllowsABI, VerdictBuilder &Out)
      : Calls(Calls), AllowsABI(AllowsABI), Out(Out) {}

  /// Judges the origins of \p Done that lie in \p Function. \p Via is the call
  /// that leads to the use, if any does.
  void judge(const Use &Done, const FunctionFacts &Function, const Call *Via);

  /// Notes that \p Function is given to one that calls it back, as qsort does.
  void noteCallback(SymbolKey Function) { Callbacks.insert(Function); }
  /// Notes that \p Function gets pointers that nobody has judged.
  void noteCall(SymbolKey Function) { Called.insert(Function); }

  /// Judges what only the whole program shows.
  void finish();

private:
  using Rule = void (Rules::*)(const Origin &);

  static Rule ruleFor(Use::Kind Is);
  Assumption explain(Code Plain, const Location &Where) const;
  Location placeOf(const Origin &O) const {
    return In->locate(O.Source->Where);
  }
  void rejectHolders(SymbolKey Type, const Location &Where);
  void reject(const Origin &O);
  void reject(const Value &Values);
  void freeze(const Origin &O, const Reason &Why);

  void judgeAccess(const Origin &O);
  void judgeStep(const Origin &O);
  void judgeRetype(const Origin &O);
  void judgeRetypedObject(const Origin &O);
  void judgeContainer(const Fact &Offset);
  void judgeRetypedField(const Origin &O);
  void judgeExtension(const Origin &O);
  void judgeSpan(const Origin &O);
  void judgeWholeObjects(const Value &Own, const Value &Other);
  void judgeLength();
  void judgePattern(const Origin &O);
  void judgeRead(const Origin &O);
  void judgeHandOver(const Origin &O);

  const CallGraph &Calls;
  bool AllowsABI;
  VerdictBuilder &Out;

  // The use that is being judged.
  const Use *Current = nullptr;
  const FunctionFacts *In = nullptr;
  const Call *Through = nullptr;

  /// The casts of a function's own parameters. They are on the list only if it
  /// is a callback, and nothing else.
  std::vector<std::tuple<SymbolKey, SymbolKey, Location>> ParameterCasts;
  llvm::DenseSet<SymbolKey> Callbacks;
  llvm::DenseSet<SymbolKey> Called;
  llvm::DenseSet<SymbolKey> Overrun;
  std::set<std::pair<SymbolKey, std::string>> Containers;
  /// What is given to functions that only hold it, and a place at which what
  /// one gave back is read as bytes.
  llvm::SetVector<SymbolKey> HeldTypes;
  std::optional<Location> HeldAsBytes;
  /// The types that what one gave back is cast to.
  llvm::MapVector<SymbolKey, Location> HeldCasts;
};

} // namespace padlint

#endif // PADLINT_ANALYSIS_RULES_H
