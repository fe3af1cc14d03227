// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Bit-fields in the System V, ARM, AIX and ms_struct dialects.

#ifndef PADLINT_RULES_ITANIUMBITFIELDS_H
#define PADLINT_RULES_ITANIUMBITFIELDS_H

#include "rules/ItaniumContext.h"

namespace padlint {

/// A bit-field, with all that does not depend on its position worked out.
struct BitField {
  uint64_t Width = 0;
  /// The size of its type, which only on AIX differs from that of its unit.
  uint64_t DeclaredSize = 0;
  /// The size and alignment of its storage unit.
  Extent Unit;
  uint64_t ExplicitAlign = 0;
  bool Packed = false;
  bool Named = true;
};

BitField describeBitField(const Field &F, const ItaniumContext &Context);

Placement placeBitField(Cursor &At, const BitField &Bits,
                        const ItaniumContext &Context);

} // namespace padlint

#endif // PADLINT_RULES_ITANIUMBITFIELDS_H
