// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Turns statements and expressions into facts.

#ifndef PADLINT_EXTRACT_STATEMENTS_H
#define PADLINT_EXTRACT_STATEMENTS_H

#include "extract/FactBuilder.h"

namespace padlint {

/// Adds the facts of \p S, whose children have been visited.
void addStatementFacts(const clang::Stmt &S, FactBuilder &Out);

} // namespace padlint

#endif // PADLINT_EXTRACT_STATEMENTS_H
