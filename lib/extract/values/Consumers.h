// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Judges whether the code around a value would notice a narrower type.

#ifndef PADLINT_EXTRACT_VALUES_CONSUMERS_H
#define PADLINT_EXTRACT_VALUES_CONSUMERS_H

#include "facts/Values.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/DenseMap.h"

namespace padlint {

/// The statements of one body, each with the one around it.
class Parents {
public:
  void add(const clang::Stmt &Parent) {
    for (const clang::Stmt *Child : Parent.children())
      Around.try_emplace(Child, &Parent);
  }
  const clang::Stmt *of(const clang::Stmt &Child) const {
    return Around.lookup(&Child);
  }

private:
  llvm::DenseMap<const clang::Stmt *, const clang::Stmt *> Around;
};

/// Which of Index, Promoted, Typed and Deduced the uses of \p Value in \p Owner
/// are. It has the type of the field that it was read from.
SmallVector<ValueUse::Kind, 2> judgeConsumers(const clang::Expr &Value,
                                              const clang::Decl &Owner,
                                              const Parents &Tree,
                                              const clang::ASTContext &Context);

} // namespace padlint

#endif // PADLINT_EXTRACT_VALUES_CONSUMERS_H
