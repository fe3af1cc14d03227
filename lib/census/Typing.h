// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Decides what blocks hold, from their stack and their size.

#ifndef PADLINT_CENSUS_TYPING_H
#define PADLINT_CENSUS_TYPING_H

#include "census/CallIndex.h"
#include "census/Holding.h"
#include "census/Sizer.h"
#include "model/Census.h"
#include <variant>

namespace padlint {

/// Why blocks got no type.
struct NoType {
  Untyped Kind = Untyped::Unknown;
  /// The step that chose their size, past any wrappers. Null outside the
  /// project.
  const StackStep *Chooser = nullptr;
  /// For a pool, the record that it was asked for, if any.
  StringRef Served = {};
  /// The source asks for this many bytes there, which is not what was
  /// allocated.
  uint64_t Contradiction = 0;
};

/// \p Steps are those of the stack that made \p Live, innermost first.
std::variant<Holding, NoType> findType(ArrayRef<StackStep> Steps,
                                       const Blocks &Live,
                                       const Program &Source, Sizer &Sizes);

} // namespace padlint

#endif // PADLINT_CENSUS_TYPING_H
