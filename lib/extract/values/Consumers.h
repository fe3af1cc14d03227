// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Tells what becomes of an integer, and so whether its type could be narrower.

#ifndef PADLINT_EXTRACT_VALUES_CONSUMERS_H
#define PADLINT_EXTRACT_VALUES_CONSUMERS_H

#include "model/LLVM.h"
#include "clang/AST/ASTTypeTraits.h"

namespace padlint {

/// The statements and declarations around a node, the innermost last.
using Ancestors = ArrayRef<clang::DynTypedNode>;

enum class Consumer : uint8_t {
  /// It is only compared with zero.
  Test,
  /// It is stored, passed on or summed.
  Copy,
  /// It counts as a number, which a narrower type would leave as it is.
  Number,
  /// The same, as an index into an array of more than characters.
  Index,
  /// Its type may matter. So it is for all that is not understood.
  Typed,
};

Consumer consumerOf(const clang::Expr &Value, Ancestors Around,
                    const clang::ASTContext &Context);

} // namespace padlint

#endif // PADLINT_EXTRACT_VALUES_CONSUMERS_H
