// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Summarises what functions do with addresses. `flow` joins the summaries.

#ifndef PADLINT_USES_ROUTINES_ROUTINES_H
#define PADLINT_USES_ROUTINES_ROUTINES_H

#include "uses/routines/RoutineBuilder.h"

namespace padlint {

class RoutineCollector {
public:
  RoutineCollector(UseRecorder &Uses, Places &Where, Program &Into);

  /// Adds the routine of \p D, if it has one, and those of the system's inline
  /// functions and templates that it leads to.
  void add(const clang::Decl &D);

private:
  void addOne(const clang::Decl &D);
  void addFunction(const clang::FunctionDecl &Function,
                   RoutineBuilder &Builder);

  Program &Out;
  Symbols Keys;
  ShapeCollector Shapes;
  SmallVector<const clang::Decl *> Pending;
  llvm::DenseSet<const clang::Decl *> Seen;
  RoutineContext Context;
};

} // namespace padlint

#endif // PADLINT_USES_ROUTINES_ROUTINES_H
