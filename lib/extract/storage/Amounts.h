// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The arithmetic of sizes, while their types are still Clang's.

#ifndef PADLINT_EXTRACT_STORAGE_AMOUNTS_H
#define PADLINT_EXTRACT_STORAGE_AMOUNTS_H

#include "facts/Storage.h"
#include "clang/AST/Type.h"

namespace padlint {

/// A SizeFormula in the making.
struct Amount {
  struct Part {
    clang::QualType Type;
    /// Set for `offsetof`.
    const clang::FieldDecl *Field = nullptr;
    /// Zero if it varies.
    uint64_t Count = 1;

    bool operator==(const Part &) const = default;
  };

  SmallVector<Part, 1> Parts = {};
  int64_t Constant = 0;
  uint64_t Slack = 0;
  Remainder Rest = Remainder::None;

  static Amount unknown() { return {.Rest = Remainder::Unknown}; }
  bool isConstant() const { return Parts.empty() && Rest == Remainder::None; }
  bool operator==(const Amount &) const = default;
};

/// The values that an expression may have.
using Amounts = SmallVector<Amount, 1>;

Amount sum(Amount Left, const Amount &Right);
Amount product(Amount Left, Amount Right);

/// \p Operation on each pair.
Amounts
combine(const Amounts &Left, const Amounts &Right,
        llvm::function_ref<Amount(const Amount &, const Amount &)> Operation);

/// Adds \p More to \p Into. Too many alternatives become one that is unknown.
void addAlternatives(Amounts &Into, ArrayRef<Amount> More);

} // namespace padlint

#endif // PADLINT_EXTRACT_STORAGE_AMOUNTS_H
