// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A third opinion on a snippet, from compiling it.

#ifndef PADLINT_TEST_GENERATOR_REALGCC_H
#define PADLINT_TEST_GENERATOR_REALGCC_H

#include "support/Snippet.h"

namespace padlint {

/// Compiles \p Input with its compiler, and holds each record of \p Result that
/// is not in doubt against the DWARF.
Error holdAgainstGCC(const Snippet &Input, Analysed &Result);

} // namespace padlint

#endif // PADLINT_TEST_GENERATOR_REALGCC_H
