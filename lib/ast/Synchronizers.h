// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Recognises atomics and locks.

#ifndef PADLINT_AST_SYNCHRONIZERS_H
#define PADLINT_AST_SYNCHRONIZERS_H

namespace clang {
class QualType;
} // namespace clang

namespace padlint {

/// Whether \p Type is atomic, is one of a table of locks and counters, or wraps
/// one.
bool isSynchronizer(clang::QualType Type);

} // namespace padlint

#endif // PADLINT_AST_SYNCHRONIZERS_H
