// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Bit-fields as GCC places them. It agrees with Clang on plain ones, and
/// differs where packing, attributes or ms_struct come in.

#ifndef PADLINT_RULES_GCCBITFIELDS_H
#define PADLINT_RULES_GCCBITFIELDS_H

#include "rules/ItaniumBitFields.h"

namespace padlint {

Placement placeBitFieldAsGCC(Cursor &At, const BitField &Bits,
                             const ItaniumContext &Context);

} // namespace padlint

#endif // PADLINT_RULES_GCCBITFIELDS_H
