// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What in a record another compiler, or another C library, would see
/// differently.

#ifndef PADLINT_AST_OTHERCOMPILERS_H
#define PADLINT_AST_OTHERCOMPILERS_H

#include "ast/Pass.h"
#include "clang/AST/DeclCXX.h"

namespace padlint {

/// Whether \p Class, which is POD to Clang, is none to GCC, whatever its
/// members' types.
bool losesPODInGCC(const clang::CXXRecordDecl &Class);

/// The types that `sizeof`, `alignof` and `offsetof` name in the bounds, widths
/// and alignments of \p Measurer, which is a record or a field.
SmallVector<clang::QualType> findMeasuredTypes(const clang::Decl &Measurer);

/// See Record::Doubt.
std::string findDoubt(const clang::RecordDecl &Definition,
                      const BuildCompiler &Builder);

} // namespace padlint

#endif // PADLINT_AST_OTHERCOMPILERS_H
