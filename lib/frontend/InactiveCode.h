// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Looks for initializers in the text that an #if leaves out.

#ifndef PADLINT_FRONTEND_INACTIVECODE_H
#define PADLINT_FRONTEND_INACTIVECODE_H

#include "frontend/Collect.h"
#include "frontend/UseRecorder.h"
#include "llvm/ADT/StringMap.h"

namespace clang {
class InitListExpr;
class TypeDecl;
} // namespace clang

namespace padlint {

/// Such text has no AST, so any list that goes by position and may be for a
/// record becomes an unresolved list of that record.
class InactiveCode {
public:
  InactiveCode(const InactiveRanges &Ranges, UseRecorder &Uses);

  void noteName(const clang::TypeDecl &Name);
  /// Call for outer lists first.
  void noteList(const clang::InitListExpr &List);
  void finish();

private:
  struct Branch {
    clang::SourceRange Range;
    /// The type of the innermost list around it.
    clang::QualType Enclosing;
  };

  void searchDeclarations(const Branch &Inactive);

  UseRecorder &Uses;
  /// By location.
  std::vector<Branch> Branches;
  llvm::StringMap<llvm::SmallVector<clang::QualType, 1>> Types;
};

} // namespace padlint

#endif // PADLINT_FRONTEND_INACTIVECODE_H
