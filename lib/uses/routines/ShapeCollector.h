// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Describes the record types that routines mention.

#ifndef PADLINT_USES_ROUTINES_SHAPECOLLECTOR_H
#define PADLINT_USES_ROUTINES_SHAPECOLLECTOR_H

#include "uses/UseRecorder.h"
#include "uses/routines/Symbols.h"
#include "llvm/ADT/DenseSet.h"

namespace padlint {

class ShapeCollector {
public:
  ShapeCollector(UseRecorder &Uses, Symbols &Keys, Program &Into)
      : Uses(Uses), Keys(Keys), Out(Into) {}

  /// Adds \p Record, if it is defined, and all that it holds or points to.
  void add(const clang::RecordDecl &Record);

private:
  Shape::Part describe(clang::QualType Type);
  void addDefinition(const clang::RecordDecl &Definition);

  UseRecorder &Uses;
  Symbols &Keys;
  Program &Out;
  SmallVector<const clang::RecordDecl *> Pending;
  llvm::DenseSet<const clang::RecordDecl *> Seen;
};

} // namespace padlint

#endif // PADLINT_USES_ROUTINES_SHAPECOLLECTOR_H
