// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What the C++ language says about a class, as far as layout asks.

#ifndef PADLINT_AST_CLASSTRAITS_H
#define PADLINT_AST_CLASSTRAITS_H

#include "model/Record.h"

namespace clang {
class CXXRecordDecl;
} // namespace clang

namespace padlint {

/// All but the members that name other records.
ClassTraits describeTraits(const clang::CXXRecordDecl &Class);

/// The bases that first declare a virtual function which \p Class overrides,
/// other than with a destructor or a pure function.
std::vector<const clang::CXXRecordDecl *>
findOverriddenBases(const clang::CXXRecordDecl &Class);

} // namespace padlint

#endif // PADLINT_AST_CLASSTRAITS_H
