// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Tells the errors that could change the layout of a struct, union or class
/// from those that cannot.

#ifndef PADLINT_AST_RECORDDAMAGE_H
#define PADLINT_AST_RECORDDAMAGE_H

#include "ast/ParseErrors.h"

namespace clang {
class RecordDecl;
} // namespace clang

namespace padlint {

/// The errors in \p Definition that are in no function, assertion or
/// initializer. After one, Clang may drop a member and still lay out the rest.
SmallVector<const ParseError *>
findLayoutErrors(const clang::RecordDecl &Definition,
                 const ParseErrors &Errors);

/// Fails unless \p Definition has a layout or, without an SDK, a lower bound.
Error checkDefinition(const clang::RecordDecl &Definition,
                      const ParseErrors &Errors);

} // namespace padlint

#endif // PADLINT_AST_RECORDDAMAGE_H
