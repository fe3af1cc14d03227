// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Guesses the flags that would let the parser into an inactive branch.

#ifndef PADLINT_WORKSPACE_SWITCHES_H
#define PADLINT_WORKSPACE_SWITCHES_H

#include "model/LLVM.h"

namespace padlint {

/// -D and -U for the names that the #if groups around \p Position of \p Text
/// test. \p IsTaken tells whether a position is in text that is read already.
std::vector<std::string>
findSwitches(StringRef Text, unsigned Position,
             llvm::function_ref<bool(unsigned)> IsTaken);

} // namespace padlint

#endif // PADLINT_WORKSPACE_SWITCHES_H
