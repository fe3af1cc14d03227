// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Visits the parts of a statement.

#ifndef PADLINT_AST_STATEMENTS_H
#define PADLINT_AST_STATEMENTS_H

#include "clang/AST/Stmt.h"

namespace padlint {

/// Calls \p Visit for \p Root and for what is under it, parents first. Where it
/// returns false, the children are left out. Long chains of operators are no
/// danger, since it does not recurse.
inline void
walkStatements(const clang::Stmt *Root,
               llvm::function_ref<bool(const clang::Stmt &)> Visit) {
  llvm::SmallVector<const clang::Stmt *> Pending{Root};
  while (!Pending.empty())
    if (const clang::Stmt *Next = Pending.pop_back_val(); Next && Visit(*Next))
      llvm::append_range(Pending, Next->children());
}

} // namespace padlint

#endif // PADLINT_AST_STATEMENTS_H
