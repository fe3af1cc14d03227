// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What the padding of a new object holds.

#ifndef PADLINT_EXTRACT_INITIALPADDING_H
#define PADLINT_EXTRACT_INITIALPADDING_H

#include "facts/Exposure.h"

namespace clang {
class Expr;
} // namespace clang

namespace padlint {

/// For an object with \p Initializer, which may be null.
TrackedObject::Kind paddingAfter(const clang::Expr *Initializer);

/// For the block that \p Pointer allocates, if it allocates one.
TrackedObject::Kind paddingBehind(const clang::Expr &Pointer);

} // namespace padlint

#endif // PADLINT_EXTRACT_INITIALPADDING_H
