// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reduces a Clang type to what layout depends on.

#ifndef PADLINT_AST_TYPEMODEL_H
#define PADLINT_AST_TYPEMODEL_H

#include "model/Type.h"

namespace clang {
class ASTContext;
class QualType;
class RecordDecl;
} // namespace clang

namespace padlint {

class ParseErrors;

/// Gives the identity of a record, or nothing if it has no layout.
using RecordResolver =
    llvm::function_ref<std::optional<RecordId>(const clang::RecordDecl &)>;

/// Nothing if some part of \p Written did not parse. Clang is asked for the
/// extent of rare scalars, but never of anything that holds a record.
std::optional<Type> describeType(clang::QualType Written,
                                 const clang::ASTContext &Context,
                                 const ParseErrors &Errors,
                                 RecordResolver Resolve);

} // namespace padlint

#endif // PADLINT_AST_TYPEMODEL_H
