// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Judges whether the order in which things are evaluated could be observed.

#ifndef PADLINT_AST_EFFECTS_H
#define PADLINT_AST_EFFECTS_H

#include "model/LLVM.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang {
class Expr;
class FieldDecl;
class QualType;
class ValueDecl;
} // namespace clang

namespace padlint {

/// What constructing and destroying an object can do.
enum class Lifetime : uint8_t {
  Trivial,
  /// It manages its own memory and no more, as a std::string does.
  SelfContained,
  /// It runs code that could do anything.
  Observable,
};

Lifetime lifetimeOf(clang::QualType Type);

/// What evaluating an expression touches.
struct Effects {
  /// The fields of `this` that it names.
  llvm::SmallPtrSet<const clang::FieldDecl *, 2> Fields;
  /// The local variables and parameters that it names, and that it changes.
  llvm::SmallPtrSet<const clang::ValueDecl *, 2> Reads;
  llvm::SmallPtrSet<const clang::ValueDecl *, 2> Writes;
  /// It uses `this` other than to name a field.
  bool UsesThis = false;
  bool ReadsMemory = false;
  bool WritesMemory = false;

  bool isPure() const { return !WritesMemory && Writes.empty(); }
  /// Whether it matters which of this and \p Other is evaluated first.
  bool conflictsWith(const Effects &Other) const;
};

Effects effectsOf(const clang::Expr *Expression);

} // namespace padlint

#endif // PADLINT_AST_EFFECTS_H
