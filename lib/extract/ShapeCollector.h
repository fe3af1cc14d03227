// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Describes the types that facts refer to.

#ifndef PADLINT_EXTRACT_SHAPECOLLECTOR_H
#define PADLINT_EXTRACT_SHAPECOLLECTOR_H

#include "extract/Symbols.h"
#include "extract/UseRecorder.h"

namespace padlint {

class ShapeCollector {
public:
  ShapeCollector(UseRecorder &Uses, Places &Where, Symbols &Keys, Program &Into)
      : Uses(Uses), Where(Where), Keys(Keys), Out(Into) {}

  /// The key of \p Type, or of its element if it is an array. Zero if it names
  /// no record.
  SymbolKey keyOf(clang::QualType Type);
  SymbolKey keyOf(const clang::RecordDecl &Record);
  /// The key of what \p Type points or refers to, or else its own.
  SymbolKey keyBehind(clang::QualType Type);
  /// The key of the type of \p Function, with `this` as a parameter.
  SymbolKey keyOfSignature(const clang::FunctionDecl &Function);

  /// Adds the shape of each record that has been given a key, and of all those
  /// that they hold or point to.
  void finish();

private:
  SymbolKey makeKey(const clang::Type &Type);
  SymbolKey addIndirect(StringRef Name, ArrayRef<SymbolKey> Named);
  Shape::Part describe(clang::QualType Type);
  void describeArguments(const clang::RecordDecl &Definition, Shape &Into);
  Shape describe(const clang::RecordDecl &Record);

  UseRecorder &Uses;
  Places &Where;
  Symbols &Keys;
  Program &Out;
  llvm::DenseMap<const clang::Type *, SymbolKey> Known;
  llvm::DenseSet<const clang::Decl *> Seen;
  std::vector<const clang::RecordDecl *> Pending;
};

/// Equal for two types of which one can be read as the other.
uint64_t likenessOf(clang::QualType Type, const clang::ASTContext &Context);

/// The types among the template arguments of \p D.
SmallVector<clang::QualType> typeArguments(const clang::Decl &D);

/// \p Types, and all that they point to, take, give or are instances for.
SmallVector<const clang::Type *> namedTypes(ArrayRef<clang::QualType> Types);

} // namespace padlint

#endif // PADLINT_EXTRACT_SHAPECOLLECTOR_H
