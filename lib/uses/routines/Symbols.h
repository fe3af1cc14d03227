// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Gives declarations and types the keys by which other files know them.

#ifndef PADLINT_USES_ROUTINES_SYMBOLS_H
#define PADLINT_USES_ROUTINES_SYMBOLS_H

#include "ast/Places.h"
#include "model/Flow.h"
#include "clang/AST/Type.h"
#include "llvm/ADT/DenseMap.h"

namespace padlint {

/// Clang's manglers do not cover every declaration, and tell apart the same
/// `static` function in two files, which must be one routine here.
class Symbols {
public:
  explicit Symbols(Places &Where) : Where(Where) {}

  SymbolKey keyOf(const clang::Decl &D);
  SymbolKey keyOf(clang::QualType Type);

private:
  SymbolKey makeKey(const clang::NamedDecl &Name);
  SymbolKey makeKey(const clang::Type &Type);
  SymbolKey keyOf(ArrayRef<clang::TemplateArgument> Arguments);

  Places &Where;
  llvm::DenseMap<const void *, SymbolKey> Known;
};

} // namespace padlint

#endif // PADLINT_USES_ROUTINES_SYMBOLS_H
