// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Turns the expressions at which an address loses or gains a type into facts.

#ifndef PADLINT_EXTRACT_CASTS_H
#define PADLINT_EXTRACT_CASTS_H

#include "extract/FactBuilder.h"

namespace padlint {

void addCastFacts(const clang::CastExpr &Cast, FactBuilder &Out);

/// Makes \p Address the address of \p Object.
void addAddressOf(const clang::Expr &Object, const clang::Expr &Address,
                  FactBuilder &Out);

/// Makes \p Result the offset that \p Offset computes, as offsetof or as
/// `&((T *)0)->field`. Returns false if it is neither.
bool addOffset(const clang::Expr &Offset, const clang::Expr &Result,
               FactBuilder &Out);

/// Returns \p Pointer, whose value has a type no longer.
Node takeErased(const clang::Expr &Pointer, FactBuilder &Out);

/// Notes that \p Pointer is taken to point to a \p Pointee.
void addRetype(Node Pointer, clang::QualType Pointee, clang::SourceLocation Loc,
               FactBuilder &Out);

} // namespace padlint

#endif // PADLINT_EXTRACT_CASTS_H
