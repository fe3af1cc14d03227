// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Collects the calls by which a stack in a profile leads to a type.

#ifndef PADLINT_EXTRACT_STORAGE_CALLERS_H
#define PADLINT_EXTRACT_STORAGE_CALLERS_H

#include "extract/storage/StoredTypes.h"

namespace clang {
class Decl;
} // namespace clang

namespace padlint {

/// Adds a Caller for each of \p Bodies, which are functions, methods, blocks
/// and globals with initializers. Of a library's, only those that can reach an
/// allocator are kept.
void addCallers(ArrayRef<const clang::Decl *> Bodies,
                clang::ASTContext &Context, StoredTypes &Types, Places &Where,
                Program &Into);

} // namespace padlint

#endif // PADLINT_EXTRACT_STORAGE_CALLERS_H
