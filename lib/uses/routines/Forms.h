// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reduces types to what they say about the addresses that they can hold.

#ifndef PADLINT_USES_ROUTINES_FORMS_H
#define PADLINT_USES_ROUTINES_FORMS_H

#include "model/Flow.h"
#include "clang/AST/Type.h"

namespace padlint {

/// The record that \p Type is, points to or refers to, or is an array of those.
/// It may be incomplete.
const clang::RecordDecl *recordBehind(clang::QualType Type);

/// A holder for a value of \p Type, without a key. Nothing if it can hold no
/// address that its type does not account for.
std::optional<Holder> holderOf(clang::QualType Type,
                               const clang::ASTContext &Context);

/// Likewise for the address of an \p Object.
std::optional<Holder> holderOfAddress(clang::QualType Object,
                                      const clang::ASTContext &Context);

} // namespace padlint

#endif // PADLINT_USES_ROUTINES_FORMS_H
