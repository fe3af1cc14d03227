// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What the three parts of the Itanium rules share: fields, bit-fields and
/// bases.

#ifndef PADLINT_RULES_ITANIUMCONTEXT_H
#define PADLINT_RULES_ITANIUMCONTEXT_H

#include "rules/EmptyObjects.h"
#include "rules/LayoutEngine.h"

namespace padlint {

/// The limit for rememberEmpties that forgets nothing.
inline constexpr uint64_t NoLimit = UINT64_MAX;

struct ItaniumContext {
  const Record &R;
  const Target &Platform;
  LayoutEngine &Engine;
  /// The ceiling on the alignment of members, or 0.
  uint64_t Ceiling = 0;
  /// Only an empty member or base can be placed among earlier data, and it is
  /// tried at offset 0. So empty objects past this size need no remembering.
  uint64_t LargestEmpty = 0;

  bool isMsStruct() const {
    return R.Attributes.MsStruct &&
           (!Platform.GCC || Platform.GCC->HasMsStruct);
  }

  uint64_t capped(uint64_t Align) const {
    return Ceiling ? std::min(Align, Ceiling) : Align;
  }

  void raiseAlign(Cursor &At, uint64_t Align, uint64_t Preferred) const {
    // Under mac68k a record's alignment is exactly 2.
    if (R.Attributes.Mac68k)
      return;
    At.Align = std::max(At.Align, Align);
    At.PreferredAlign = std::max(At.PreferredAlign, Preferred);
  }
};

} // namespace padlint

#endif // PADLINT_RULES_ITANIUMCONTEXT_H
