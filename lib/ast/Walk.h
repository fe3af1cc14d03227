// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Visits the declarations of a translation unit.

#ifndef PADLINT_AST_WALK_H
#define PADLINT_AST_WALK_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class ASTContext;
class Decl;
} // namespace clang

namespace padlint {

/// Calls \p Visit once for each declaration, however deeply it is nested, in
/// templates and in their instantiations. Statements are never entered: a
/// function lists its local declarations itself, which is far quicker.
void walkDeclarations(const clang::ASTContext &Context, bool SystemHeaders,
                      llvm::function_ref<void(const clang::Decl &)> Visit);

} // namespace padlint

#endif // PADLINT_AST_WALK_H
