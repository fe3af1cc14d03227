// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reads what pointer and size expressions refer to.

#ifndef PADLINT_USES_POINTERS_H
#define PADLINT_USES_POINTERS_H

#include "model/LLVM.h"
#include "clang/AST/Type.h"

namespace clang {
class CallExpr;
class Expr;
class FieldDecl;
} // namespace clang

namespace padlint {

/// Looks through the casts that only change how an address is typed, and from a
/// local `void *` to its initializer.
const clang::Expr *beforeCasts(const clang::Expr &Pointer);

/// What \p Pointer points to before any cast, or null.
clang::QualType pointeeBeforeCasts(const clang::Expr &Pointer);

/// The field of `&x.field`, or of an array `x.field`, before any cast.
const clang::FieldDecl *addressedField(const clang::Expr &Pointer);

/// For `offsetof(T, a.b)` or `&((T *)0)->a.b`, the fields `a` and `b`.
SmallVector<const clang::FieldDecl *> offsetFields(const clang::Expr &Offset);

/// What a size in bytes is computed from. A variable stands for its
/// initializer.
struct SizeParts {
  /// The operands of sizeof.
  SmallVector<clang::QualType> Types;
  /// The fields of offsetof.
  SmallVector<const clang::FieldDecl *> Offsets;

  bool empty() const { return Types.empty() && Offsets.empty(); }
};

SizeParts partsOfSize(const clang::Expr &Size);

enum class CallKind : uint8_t {
  Other,
  /// memcpy, memset, memcmp and their like.
  Memory,
  /// Allocates, frees or sorts, without looking inside.
  Neutral,
  /// Moves bytes to or from the world outside the program.
  InputOutput,
};

/// Goes by the words in the name of the callee.
CallKind classifyCall(const clang::CallExpr &Call);
std::string nameOfCallee(const clang::CallExpr &Call);

} // namespace padlint

#endif // PADLINT_USES_POINTERS_H
