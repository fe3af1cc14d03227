// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Turns declarations and their attributes into facts.

#ifndef PADLINT_EXTRACT_DECLARATIONS_H
#define PADLINT_EXTRACT_DECLARATIONS_H

#include "extract/FactBuilder.h"

namespace padlint {

/// Adds the facts of \p D, whose types, initializer and body have been visited.
void addDeclarationFacts(const clang::Decl &D, FactBuilder &Out);

} // namespace padlint

#endif // PADLINT_EXTRACT_DECLARATIONS_H
