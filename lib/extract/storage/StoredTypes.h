// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Describes the types of blocks and variables, a library's records included.

#ifndef PADLINT_EXTRACT_STORAGE_STOREDTYPES_H
#define PADLINT_EXTRACT_STORAGE_STOREDTYPES_H

#include "ast/Pass.h"
#include "ast/RecordModel.h"

namespace clang {
class QualType;
} // namespace clang

namespace padlint {

class StoredTypes {
public:
  StoredTypes(const ParsedUnit &Unit, Places &Where, Program &Into);

  /// Adds the records in \p Written to the program. Nothing if it has no
  /// layout.
  std::optional<Type> describe(clang::QualType Written);

  uint64_t targetId() const { return Records.targetId(); }

private:
  void findBuffers(const clang::RecordDecl &Outermost);

  const ParsedUnit &Unit;
  RecordModeller Records;
  Program &Out;
  llvm::DenseSet<const clang::RecordDecl *> Searched;
};

} // namespace padlint

#endif // PADLINT_EXTRACT_STORAGE_STOREDTYPES_H
