// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Keeps two objects of one empty class from sharing an address.

#ifndef PADLINT_RULES_EMPTYOBJECTS_H
#define PADLINT_RULES_EMPTYOBJECTS_H

#include "rules/FieldPlacer.h"

namespace padlint {

class LayoutEngine;

/// A run of objects of one class that is about to be placed.
struct Objects {
  RecordId Class = 0;
  uint64_t Count = 1;
  /// A base leaves its virtual bases to the most derived class.
  bool IsBase = false;
};

/// The size of the largest empty class among the parts of \p R, at any depth.
uint64_t largestEmptyPart(const Record &R, LayoutEngine &Engine);

/// Whether placing \p Run at \p Offset would put an empty object where \p At
/// already has one of the same class.
bool clashes(const Cursor &At, const Objects &Run, uint64_t Offset,
             LayoutEngine &Engine);

/// Adds to \p At the empty objects of \p Run that lie before \p Limit.
void rememberEmpties(Cursor &At, const Objects &Run, uint64_t Offset,
                     uint64_t Limit, LayoutEngine &Engine);

} // namespace padlint

#endif // PADLINT_RULES_EMPTYOBJECTS_H
