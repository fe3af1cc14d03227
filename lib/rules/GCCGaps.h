// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The corners in which GCC is known to differ from Clang, and is not modelled.

#ifndef PADLINT_RULES_GCCGAPS_H
#define PADLINT_RULES_GCCGAPS_H

#include "rules/LayoutEngine.h"

namespace padlint {

/// Names such a construct in the record itself, if it has one.
StringRef findGCCGap(RecordId Id, LayoutEngine &Engine);

} // namespace padlint

#endif // PADLINT_RULES_GCCGAPS_H
