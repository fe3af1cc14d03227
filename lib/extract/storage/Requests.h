// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The sizes that a call or a `new` may ask an allocator for.

#ifndef PADLINT_EXTRACT_STORAGE_REQUESTS_H
#define PADLINT_EXTRACT_STORAGE_REQUESTS_H

#include "extract/storage/SizeTracker.h"

namespace clang {
class CXXNewExpr;
class FunctionDecl;
} // namespace clang

namespace padlint {

/// Empty if \p Call cannot be a request for memory.
Amounts findRequests(const clang::CallExpr &Call, const SizeTracker &Sizes,
                     const clang::ASTContext &Context);

Amounts findRequests(const clang::CXXNewExpr &New, const SizeTracker &Sizes,
                     const clang::ASTContext &Context);

/// Whether the declaration of \p Function says that it allocates.
bool isDeclaredAllocator(const clang::FunctionDecl &Function);

} // namespace padlint

#endif // PADLINT_EXTRACT_STORAGE_REQUESTS_H
