// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Gives keys to the places that hold integers, and gathers what is found about
/// them in one translation unit.

#ifndef PADLINT_EXTRACT_VALUES_VALUERECORDER_H
#define PADLINT_EXTRACT_VALUES_VALUERECORDER_H

#include "extract/FactBuilder.h"
#include "clang/AST/Expr.h"

namespace padlint {

class ValueRecorder {
public:
  explicit ValueRecorder(Extraction &Unit) : Unit(Unit) {}

  Extraction &unit() const { return Unit; }
  const clang::ASTContext &context() const { return Unit.Context; }
  ValueFacts &facts() const { return Unit.Out.Numbers; }
  bool isUsers(const clang::Decl &D) const;
  ValueRange limitsOf(clang::QualType Type) const;

  // Each gives zero for what is not the user's.
  ValueKey keyOf(const clang::FieldDecl &Member);
  ValueKey keyOfEnum(clang::QualType Type);
  /// The enumerations that \p Types name, as in `std::vector<E> *`.
  std::set<ValueKey> enumsIn(ArrayRef<clang::QualType> Types);

  // Each gives null for a place that is not followed.
  /// For a field or a variable.
  ValuePlace *placeOf(const clang::ValueDecl &Storage);
  ValuePlace *placeOfResult(const clang::FunctionDecl &Function);

  void note(ValueKey Subject, ValueUse::Kind Is, clang::SourceLocation Loc,
            const std::string &Symbol = "");

  /// Hands over the places.
  void finish();

private:
  SiteId siteOf(const clang::FieldDecl &Member);
  ValuePlace &add(ValueKey Key, clang::QualType Type, bool IsLocal = false);

  Extraction &Unit;
  std::map<ValueKey, ValuePlace> Found;
  llvm::DenseSet<ValueKey> Locals;
  llvm::DenseMap<const clang::Decl *, ValuePlace *> ByDeclaration;
  llvm::DenseMap<const clang::FieldDecl *, ValueKey> FieldKeys;
  std::set<std::tuple<ValueKey, ValueUse::Kind, std::string>> Noted;
};

/// The field or variable that \p E names, or null.
const clang::ValueDecl *namedStorage(const clang::Expr &E);

} // namespace padlint

#endif // PADLINT_EXTRACT_VALUES_VALUERECORDER_H
