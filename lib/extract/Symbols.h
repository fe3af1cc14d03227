// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Gives declarations the keys and names by which other files know them.

#ifndef PADLINT_EXTRACT_SYMBOLS_H
#define PADLINT_EXTRACT_SYMBOLS_H

#include "ast/Places.h"
#include "facts/Facts.h"

#include "llvm/ADT/DenseMap.h"

namespace clang {
class Decl;
class NamedDecl;
} // namespace clang

namespace padlint {

class Symbols {
public:
  explicit Symbols(Places &Where) : Where(Where) {}

  SymbolKey keyOf(const clang::Decl &D);

private:
  Places &Where;
  llvm::DenseMap<const clang::Decl *, SymbolKey> Known;
};

/// The qualified name of \p D, without template arguments, inline namespaces or
/// the prefix of a builtin: `std::basic_ostream::write`, `memcpy`.
std::string plainName(const clang::NamedDecl &D);

/// Whether \p D belongs to the C++ standard library.
bool isStandard(const clang::Decl &D);

} // namespace padlint

#endif // PADLINT_EXTRACT_SYMBOLS_H
