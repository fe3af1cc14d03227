// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Memory whose type is known.

#ifndef PADLINT_CENSUS_HOLDING_H
#define PADLINT_CENSUS_HOLDING_H

#include "census/profile/Profile.h"
#include "facts/Storage.h"

namespace padlint {

/// Blocks that one line made and that hold the same, or one static variable.
struct Holding {
  /// The counts are for all the blocks together, and may be zero.
  SmallVector<SizeTerm, 1> Contents;
  Blocks Extent;
  uint64_t TargetId = 0;
  Location Where;
  std::string Function = {};
  std::string Holder = {};
  /// Null on the heap.
  const StaticVariable *Variable = nullptr;
};

} // namespace padlint

#endif // PADLINT_CENSUS_HOLDING_H
