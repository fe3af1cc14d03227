// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Turns calls into facts.

#ifndef PADLINT_EXTRACT_CALLS_H
#define PADLINT_EXTRACT_CALLS_H

#include "extract/FactBuilder.h"

#include "clang/AST/ExprCXX.h"

namespace padlint {

void addCallFacts(const clang::CallExpr &E, FactBuilder &Out);
void addCallFacts(const clang::CXXConstructExpr &E, FactBuilder &Out);
void addCallFacts(const clang::CXXNewExpr &E, FactBuilder &Out);
void addCallFacts(const clang::CXXDeleteExpr &E, FactBuilder &Out);

/// The C++ standard library is judged by its contract, and not by its code.
/// Adds what the contract of \p Used exposes, if that is the library's.
void addLibraryFacts(const clang::NamedDecl &Used, clang::SourceLocation Loc,
                     FactBuilder &Out);

} // namespace padlint

#endif // PADLINT_EXTRACT_CALLS_H
