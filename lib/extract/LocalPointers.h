// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The values that a function gives to its local pointers.

#ifndef PADLINT_EXTRACT_LOCALPOINTERS_H
#define PADLINT_EXTRACT_LOCALPOINTERS_H

#include "model/LLVM.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/MapVector.h"

namespace padlint {

class LocalPointers {
public:
  explicit LocalPointers(const clang::FunctionDecl &Function);

  /// The first value of \p Variable that is not null, if it has any.
  const clang::Expr *firstValueOf(const clang::VarDecl *Variable) const;
  /// The same, if it can have no other.
  const clang::Expr *onlyValueOf(const clang::VarDecl *Variable) const;
  /// The values of the pointers that can have several.
  SmallVector<const clang::Expr *> mixedValues() const;

private:
  struct History {
    SmallVector<const clang::Expr *, 1> Values;
    bool IsAddressTaken = false;

    bool isSimple() const { return Values.size() == 1 && !IsAddressTaken; }
  };

  void assign(const clang::VarDecl *Variable, const clang::Expr *Value);

  llvm::MapVector<const clang::VarDecl *, History> Pointers;
};

} // namespace padlint

#endif // PADLINT_EXTRACT_LOCALPOINTERS_H
