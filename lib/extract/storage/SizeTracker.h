// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Follows sizes through the local variables of one function.

#ifndef PADLINT_EXTRACT_STORAGE_SIZETRACKER_H
#define PADLINT_EXTRACT_STORAGE_SIZETRACKER_H

#include "extract/storage/Amounts.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class ASTContext;
class BinaryOperator;
class CallExpr;
class Expr;
class Stmt;
class VarDecl;
} // namespace clang

namespace padlint {

class SizeTracker {
public:
  explicit SizeTracker(const clang::ASTContext &Context) : Context(Context) {}

  /// Calls \p Visit for each part of \p Body, in the order of execution. During
  /// that call, valueOf answers for that point.
  void walk(const clang::Stmt *Body,
            llvm::function_ref<void(const clang::Stmt &)> Visit);

  Amounts valueOf(const clang::Expr &Value, unsigned Depth = 0) const;

private:
  struct Assignment {
    /// An index into Outer.
    unsigned Branch;
    Amounts Value;
  };

  void enterLoop(const clang::Stmt &Loop);
  void execute(const clang::Stmt &S);
  void executeCall(const clang::CallExpr &Call);
  void assign(const clang::VarDecl *Variable, Amounts Value);
  const clang::VarDecl *variableAt(const clang::Expr &Pointer) const;
  const clang::VarDecl *variableOf(const clang::Expr &Place) const;
  Amounts valueOf(const clang::VarDecl &Variable) const;
  Amounts valueOf(const clang::BinaryOperator &Operation, unsigned Depth) const;
  Amounts constantOf(const clang::Expr &Value) const;
  std::optional<SizeTracker> enter(const clang::CallExpr &Call,
                                   unsigned Depth) const;

  const clang::ASTContext &Context;
  /// For each branch, the one around it. Branch 0 is the whole function.
  std::vector<unsigned> Outer{0};
  unsigned Branch = 0;
  llvm::DenseMap<const clang::VarDecl *, std::vector<Assignment>> Assignments;

  // Of a helper that computes a size for its caller.
  unsigned CallDepth = 0;
  /// The caller's variable that each pointer parameter points to.
  llvm::DenseMap<const clang::VarDecl *, const clang::VarDecl *> Pointees;
  Amounts Returned;
};

} // namespace padlint

#endif // PADLINT_EXTRACT_STORAGE_SIZETRACKER_H
