// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The names under which records and fields are reported. None holds a line
/// number, so that baselines survive edits.

#ifndef PADLINT_AST_NAMES_H
#define PADLINT_AST_NAMES_H

#include "model/LLVM.h"
#include "llvm/ADT/StringMap.h"

namespace clang {
class ASTContext;
class FieldDecl;
class NamedDecl;
struct PrintingPolicy;
class RecordDecl;
} // namespace clang

namespace padlint {

clang::PrintingPolicy reportPolicy(const clang::ASTContext &Context);

/// The field or variable whose declaration defines \p Record, or null.
const clang::NamedDecl *declaredWith(const clang::RecordDecl &Record);

/// Such as `ns::Cell<double>`, or `ns::Cell` without \p WithArguments.
std::string qualifiedName(const clang::RecordDecl &Record,
                          bool WithArguments = true);

/// Names the fields of one record, in order, each differently.
class FieldNamer {
public:
  std::string operator()(const clang::FieldDecl &Field);

private:
  llvm::StringMap<unsigned> Labels;
};

/// The name that FieldNamer gives \p Field.
std::string nameOfField(const clang::FieldDecl &Field);

} // namespace padlint

#endif // PADLINT_AST_NAMES_H
