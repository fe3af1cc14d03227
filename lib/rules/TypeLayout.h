// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The size and alignment of a field's type.

#ifndef PADLINT_RULES_TYPELAYOUT_H
#define PADLINT_RULES_TYPELAYOUT_H

#include "model/Type.h"

namespace padlint {

class LayoutEngine;

/// The declaration whose attribute sets a type's alignment.
enum class AlignedBy : uint8_t { Nothing, Typedef, Enum, Record };

struct TypeLayout : Extent {
  AlignedBy Source = AlignedBy::Nothing;
};

TypeLayout layOutType(const Type &Ty, const Target &Platform,
                      LayoutEngine &Engine);

/// \p Ty without the typedefs around it. Those inside an array remain.
Type withoutTypedefs(Type Ty);

/// A type seen as a run of elements, with arrays and typedefs taken off.
struct Elements {
  Type Element;
  /// A flexible array counts as no elements.
  uint64_t Count = 1;
  bool IsArray = false;

  /// The element's record, if it is one.
  RecordId record() const {
    return Element.Core == Type::Record && !Element.outerLayer() ? Element.Value
                                                                 : 0;
  }
};

Elements elementsOf(const Type &Ty);

/// The alignment that a lone variable of type \p Ty would get: eight-byte
/// scalars prefer 8 even where a field gets 4.
uint64_t preferredAlign(const Type &Ty, const Target &Platform,
                        LayoutEngine &Engine);

} // namespace padlint

#endif // PADLINT_RULES_TYPELAYOUT_H
