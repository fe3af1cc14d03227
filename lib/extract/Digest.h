// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Hashes what the expressions of a declaration mean, so that it can be held
/// against the same declaration after an edit.

#ifndef PADLINT_EXTRACT_DIGEST_H
#define PADLINT_EXTRACT_DIGEST_H

#include "facts/Facts.h"

#include "clang/AST/Type.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class Expr;
} // namespace clang

namespace padlint {

/// The hashes depend neither on positions nor on how often a thing occurs,
/// since an edit moves text and spells out the values that a list left out.
class Digest {
public:
  explicit Digest(const clang::ASTContext &Context) : Context(Context) {}

  void add(const clang::Expr &E);
  /// Stores the hashes of what has been added in \p Into, and starts again.
  void finish(FunctionFacts &Into);

private:
  uint64_t hashOf(clang::QualType Type);
  uint64_t hashOf(const clang::FunctionDecl &Callee);

  const clang::ASTContext &Context;
  llvm::DenseMap<const void *, uint64_t> Known;
  llvm::DenseSet<uint64_t> Callees;
  llvm::DenseSet<uint64_t> Values;
  llvm::DenseSet<uint64_t> Conversions;
};

} // namespace padlint

#endif // PADLINT_EXTRACT_DIGEST_H
