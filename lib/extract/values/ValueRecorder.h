// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Gives keys to the places that hold integers, and gathers what is found about
/// them in one translation unit.

#ifndef PADLINT_EXTRACT_VALUES_VALUERECORDER_H
#define PADLINT_EXTRACT_VALUES_VALUERECORDER_H

#include "extract/Symbols.h"
#include "facts/Program.h"
#include "clang/AST/Expr.h"

namespace padlint {

class ValueRecorder {
public:
  ValueRecorder(const clang::ASTContext &Context, Places &Where,
                ValueFacts &Into)
      : Context(Context), Where(Where), Keys(Where), Out(Into) {}

  const clang::ASTContext &context() const { return Context; }
  Places &places() const { return Where; }
  bool isUsers(const clang::Decl &D) const;

  ValueRange limitsOf(clang::QualType Type) const;
  /// Zero for a field of a record that is not the user's.
  ValueKey keyOf(const clang::FieldDecl &Member);
  ValueKey keyOfSymbol(const clang::Decl &D) { return Keys.keyOf(D); }

  // Each gives null for a place that is not followed.
  /// For a field or a variable. Those of an enumeration all share its place.
  ValuePlace *placeOf(const clang::ValueDecl &Holder);
  ValuePlace *placeOfEnum(clang::QualType Type);
  ValuePlace *placeOfResult(const clang::FunctionDecl &Function);

  void store(ValuePlace *Place, const Values &Given, clang::SourceLocation Loc);
  void storeAnything(ValuePlace *Place, clang::SourceLocation Loc);
  void note(ValueKey Subject, ValueUse::Kind Is, clang::SourceLocation Loc,
            ValueKey Function = 0);

  /// Hands over what was gathered.
  void finish();

private:
  SiteId siteOf(const clang::FieldDecl &Member);
  ValuePlace &add(ValueKey Key, clang::QualType Type);
  void describeLocal(const clang::FunctionDecl &Function, StringRef Name,
                     ValuePlace &Into);

  const clang::ASTContext &Context;
  Places &Where;
  Symbols Keys;
  ValueFacts &Out;
  std::map<ValueKey, ValuePlace> Found;
  llvm::DenseMap<const clang::Decl *, ValuePlace *> ByDeclaration;
  llvm::DenseMap<const clang::FieldDecl *, ValueKey> FieldKeys;
  std::set<std::tuple<ValueKey, ValueUse::Kind, ValueKey>> Noted;
};

/// The field or variable that \p E names, or null.
const clang::ValueDecl *namedHolder(const clang::Expr &E);

} // namespace padlint

#endif // PADLINT_EXTRACT_VALUES_VALUERECORDER_H
