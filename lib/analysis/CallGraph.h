// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Links each call with the code, or the role, of its callee.

#ifndef PADLINT_ANALYSIS_CALLGRAPH_H
#define PADLINT_ANALYSIS_CALLGRAPH_H

#include "analysis/KnownFunctions.h"
#include "facts/Program.h"
#include "model/Assumption.h"

#include "llvm/ADT/DenseMap.h"

namespace padlint {

class CallGraph {
public:
  CallGraph(const Program &Source, const KnownFunctions &Known);

  /// Several, where programs or configurations differ.
  ArrayRef<const FunctionFacts *> definitionsOf(SymbolKey Function) const;

  /// The role by which a function is judged, if not by its code. The settings
  /// and the compiler outrank a definition, which outranks a mere name.
  std::optional<FunctionRole> roleOf(SymbolKey Function, StringRef Name,
                                     bool IsBuiltin = false) const;
  std::optional<FunctionRole> roleOf(const Call &Made) const {
    return roleOf(Made.Callee, Made.Name, Made.IsBuiltin);
  }

  /// Every declaration with facts. Each comes after the functions that it calls
  /// or points to, except in a cycle.
  std::vector<const FunctionFacts *> bottomUp() const;

private:
  const Program &Source;
  const KnownFunctions &Known;
  llvm::DenseMap<SymbolKey, SmallVector<const FunctionFacts *, 1>> Definitions;
};

/// The assumption that \p Made, at \p Where, does not depend on a layout. It
/// offers the role that the call's arguments and result suggest.
Assumption assumeOfCall(const Call &Made, Code Why, const Location &Where);

} // namespace padlint

#endif // PADLINT_ANALYSIS_CALLGRAPH_H
