// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the records in a type.

#ifndef PADLINT_AST_TYPES_H
#define PADLINT_AST_TYPES_H

#include "model/LLVM.h"
#include "clang/AST/Type.h"

namespace padlint {

/// The definition of the record that \p Type is, or is an array of. For a
/// dependent specialization, that of its template.
const clang::RecordDecl *recordOf(clang::QualType Type);

/// That record, and then each of which it holds the bytes.
std::vector<const clang::RecordDecl *> recordsWithin(clang::QualType Type);
std::vector<const clang::RecordDecl *>
recordsWithin(const clang::RecordDecl &Outer);

} // namespace padlint

#endif // PADLINT_AST_TYPES_H
