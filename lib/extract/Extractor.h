// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The pass that finds how a translation unit uses its records.
///
///     AST → Extractor ┬ Statements, Casts, Calls, Declarations → facts
///                     ├ Lists                                  → initializers
///                     ├ Offsets, Comments                      → limits
///                     └ UnseenText                             → unparsed text

#ifndef PADLINT_EXTRACT_EXTRACTOR_H
#define PADLINT_EXTRACT_EXTRACTOR_H

#include "ast/Pass.h"

namespace padlint {

/// \p WithValues also finds what advice needs: the uses and values of fields.
std::unique_ptr<Pass> makeUsesPass(bool WithValues = false);

} // namespace padlint

#endif // PADLINT_EXTRACT_EXTRACTOR_H
