// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the expressions that depend on where a record's fields are.

#ifndef PADLINT_USES_HAZARDS_H
#define PADLINT_USES_HAZARDS_H

#include "uses/UseRecorder.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class BinaryOperator;
class CallExpr;
class CastExpr;
class Expr;
class Stmt;
} // namespace clang

namespace padlint {

class HazardFinder {
public:
  explicit HazardFinder(UseRecorder &Uses) : Uses(Uses) {}

  /// Call for parents first: they can account for the casts beneath them.
  void visit(const clang::Stmt &S);

private:
  void visitCast(const clang::CastExpr &Cast);
  void visitByteCast(const clang::CastExpr &Cast, clang::QualType From,
                     clang::QualType To);
  void visitCall(const clang::CallExpr &Call);
  void visitArguments(ArrayRef<const clang::Expr *> Arguments,
                      const Twine &Receiver, bool HandlesBytes,
                      clang::SourceLocation Loc);
  void visitFieldAddress(const clang::Expr &Pointer,
                         const clang::Expr &LastArgument);
  void visitMemoryCall(const clang::CallExpr &Call);
  void visitMemoryOperand(const clang::Expr &Pointer, const clang::Expr &Size,
                          const clang::CallExpr &Call);
  void visitArithmetic(const clang::BinaryOperator &Operator);
  void visitComparison(const clang::BinaryOperator &Operator);
  void stepFromField(const clang::Expr &Pointer, const clang::Expr &Step);
  void freezeRanges(ArrayRef<const clang::FieldDecl *> Bounds,
                    clang::SourceLocation Loc);
  void explain(const clang::Expr &Operand);
  std::optional<uint64_t> evaluate(const clang::Expr &Number) const;
  std::optional<uint64_t> bytesOf(clang::QualType Type) const;

  UseRecorder &Uses;
  /// The expressions that their context has shown to be harmless, or has
  /// judged.
  llvm::DenseSet<const clang::Expr *> Explained;
};

} // namespace padlint

#endif // PADLINT_USES_HAZARDS_H
