// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The parameters in which GCC differs from Clang.

#ifndef PADLINT_RULES_GCCTARGET_H
#define PADLINT_RULES_GCCTARGET_H

#include "model/Target.h"

namespace padlint {

/// \p Clangs as GCC of the version \p Major has it.
Target asGCC(Target Clangs, unsigned Major, bool IsCXX);

} // namespace padlint

#endif // PADLINT_RULES_GCCTARGET_H
