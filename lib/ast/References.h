// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the names that code uses.

#ifndef PADLINT_AST_REFERENCES_H
#define PADLINT_AST_REFERENCES_H

#include "model/LLVM.h"

namespace clang {
class Decl;
class NamedDecl;
class QualType;
class SourceLocation;
} // namespace clang

namespace padlint {

/// Gets where a name is written, what it names, and the type that it has or
/// stands for. For a member of an object, that is the object's. `sizeof` counts
/// as a name of the record that it measures.
using ReferenceVisitor = llvm::function_ref<void(
    clang::SourceLocation, const clang::NamedDecl &, clang::QualType)>;

/// Visits the uses of types, variables, functions and members within \p D, and
/// within its instantiations.
void walkReferences(const clang::Decl &D, ReferenceVisitor Visit);

} // namespace padlint

#endif // PADLINT_AST_REFERENCES_H
