// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A part of a program's memory, with what is known of it.

#ifndef PADLINT_CENSUS_HOLDING_H
#define PADLINT_CENSUS_HOLDING_H

#include "facts/Storage.h"
#include "profile/Profile.h"

namespace padlint {

/// Blocks that one line made and that hold the same, or one static variable.
struct Holding {
  /// The counts are for all the blocks together, and may be zero. Empty if the
  /// blocks have no type.
  SmallVector<SizeTerm, 1> Contents;
  Blocks Extent;
  uint64_t TargetId = 0;
  Location Where;
  std::string Function = {};
  /// The field or variable that is named where they are made.
  std::string Holder = {};
  /// Null on the heap.
  const StaticVariable *Variable = nullptr;
  /// The nearest field on their stack that gets them, as "Scope::names".
  std::string Member = {};
  /// Why there are no contents.
  Untyped Kind = Untyped::Unknown;
  /// The objects lie side by side in a pool's chunks, and are no blocks.
  bool IsInPool = false;

  bool isOnHeap() const { return !Variable && !IsInPool; }
  /// Whether each block is one object and no more.
  bool isOneToABlock() const {
    return Contents.size() == 1 && Contents.front().Count == Extent.Count &&
           !Extent.AreMixed;
  }
  /// The record that each block starts with, or 0.
  RecordId head() const {
    return !Contents.empty() && Contents.front().Ty.Core == Type::Record
               ? Contents.front().Ty.Value
               : 0;
  }
};

} // namespace padlint

#endif // PADLINT_CENSUS_HOLDING_H
