// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Hashes what an initializer means, so that `fix` can confirm that it still
/// does.

#ifndef PADLINT_EXTRACT_FINGERPRINT_H
#define PADLINT_EXTRACT_FINGERPRINT_H

#include <cstdint>

namespace clang {
class Stmt;
} // namespace clang

namespace padlint {

/// Equal for initializers that give each field the same value, in whatever
/// order and form. Zero for one that only asks for zeros.
uint64_t fingerprint(const clang::Stmt *Initializer);

} // namespace padlint

#endif // PADLINT_EXTRACT_FINGERPRINT_H
