// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reads what pointer and size expressions refer to.

#ifndef PADLINT_EXTRACT_POINTERS_H
#define PADLINT_EXTRACT_POINTERS_H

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

/// Whether \p Call is of std::addressof.
bool isAddressOf(const clang::CallExpr &Call);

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

/// The value of \p Number, if it is a constant.
std::optional<int64_t> evaluate(const clang::Expr &Number,
                                const clang::ASTContext &Context);

/// The size of \p Type, if it has one.
std::optional<uint64_t> bytesOf(clang::QualType Type,
                                const clang::ASTContext &Context);

bool isByte(clang::QualType Type);

/// Null for an ivar.
const clang::RecordDecl *ownerOf(const clang::FieldDecl &Member);

/// Whether \p Member is last, and could stand for data of any length.
bool mayRunOn(const clang::FieldDecl &Member);

} // namespace padlint

#endif // PADLINT_EXTRACT_POINTERS_H
