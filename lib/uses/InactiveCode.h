// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Looks for initializers in the text that an #if leaves out, and in macros
/// that may never be used.

#ifndef PADLINT_USES_INACTIVECODE_H
#define PADLINT_USES_INACTIVECODE_H

#include "ast/Pass.h"
#include "uses/UseRecorder.h"
#include "llvm/ADT/StringMap.h"

namespace clang {
class FunctionDecl;
class InitListExpr;
class TypeDecl;
} // namespace clang

namespace padlint {

/// The text that an #if left out, and the macros that hold a brace.
using InactiveRanges = std::vector<clang::SourceRange>;

/// Has \p Macros fill \p Into from now on.
void watchInactiveRanges(clang::Preprocessor &Macros, InactiveRanges &Into);

/// Such text has no AST, so any list that goes by position and may be for a
/// record becomes an unresolved list of that record.
class InactiveCode {
public:
  InactiveCode(const InactiveRanges &Ranges, UseRecorder &Uses);

  void noteName(const clang::TypeDecl &Name);
  void noteFunction(const clang::FunctionDecl &Function);
  /// Call for outer lists first.
  void noteList(const clang::InitListExpr &List);
  void finish();

private:
  using TypeList = SmallVector<clang::QualType, 1>;
  struct Branch {
    clang::SourceRange Range;
    /// The type of the innermost list around it.
    clang::QualType Enclosing;
    /// The records of the C++ function around it, where a list need name no
    /// type.
    TypeList Nearby;
  };

  llvm::MutableArrayRef<Branch> branchesIn(clang::SourceRange Range);
  TypeList typesOfMacro(StringRef Name) const;
  void blame(ArrayRef<clang::QualType> Suspects, clang::SourceRange Text);
  void searchMacros(clang::SourceRange Range);
  void searchDeclarations(clang::SourceRange Range, TypeList Named);
  void searchUntypedLists(const Branch &Inactive);

  UseRecorder &Uses;
  /// By location.
  std::vector<Branch> Branches;
  /// By the name of the record or of a typedef.
  llvm::StringMap<TypeList> Types;
  /// What each macro is seen to initialize.
  llvm::StringMap<TypeList> MacroTypes;
};

} // namespace padlint

#endif // PADLINT_USES_INACTIVECODE_H
