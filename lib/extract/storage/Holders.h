// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the field or variable that an allocation is made for.

#ifndef PADLINT_EXTRACT_STORAGE_HOLDERS_H
#define PADLINT_EXTRACT_STORAGE_HOLDERS_H

#include "model/LLVM.h"

namespace clang {
class Expr;
class ValueDecl;
} // namespace clang

namespace padlint {

/// What \p Place is, or is an element of, as "Graph::edges" or "queue". Empty
/// if that has no name.
std::string nameHolder(const clang::Expr &Place);

std::string nameHolder(const clang::ValueDecl &Holder);

} // namespace padlint

#endif // PADLINT_EXTRACT_STORAGE_HOLDERS_H
