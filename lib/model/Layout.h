// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Where the rules put each part of a record, and why.

#ifndef PADLINT_MODEL_LAYOUT_H
#define PADLINT_MODEL_LAYOUT_H

#include "model/Record.h"

namespace padlint {

enum class SlotKind : uint8_t {
  Field,
  Base,
  VirtualBase,
  VPtr,
  VBPtr,
  VtorDisp,
  Superclass,
};

/// The rule that decided an offset.
enum class PlacementRule : uint8_t {
  TypeAlign,
  ExplicitAlign,
  Packed,
  PackCeiling,
  PowerAlign,
  UnionMember,
  NextBit,
  WouldStraddle,
  OpensUnit,
  SharesUnit,
  ZeroWidth,
  WiderThanType,
  EmptyOverlaps,
  EmptyClash,
  PrimaryBase,
  SharesVPtr,
  Hidden,
};

struct Placement {
  uint64_t Offset = 0;
  /// The bits that nothing else may use.
  uint64_t Size = 0;
  /// The first free bit before this placement.
  uint64_t From = 0;
  uint64_t Align = ByteBits;
  PlacementRule Why = PlacementRule::TypeAlign;
};

struct Slot : Placement {
  SlotKind Kind = SlotKind::Field;
  /// An index into Record::Fields, or the RecordId of a base or superclass.
  uint64_t Subject = 0;
};

/// Indices into Record::Fields.
using FieldOrder = std::vector<unsigned>;

/// What a record that derives from a class, or contains it, must know of it.
struct BaseSummary {
  uint64_t NonVirtualSize = 0;
  uint64_t NonVirtualAlign = ByteBits;
  uint64_t NonVirtualPreferredAlign = ByteBits;
  /// The size of the largest empty class within, the class itself included.
  uint64_t LargestEmpty = 0;
  bool HasVirtualBases = false;
  /// Itanium: has a vptr. Microsoft: has a vfptr that can be extended.
  bool HasVPtr = false;
  /// Itanium: the virtual base that shares the class's vptr, if one does.
  RecordId VirtualPrimary = 0;
  /// Microsoft: alignment from attributes, which packing cannot lower.
  uint64_t RequiredAlign = 0;
  bool LeadsWithZeroSized = false;
  bool EndsWithZeroSized = false;
};

struct Layout {
  uint64_t Size = 0;
  uint64_t Align = ByteBits;
  /// AIX rounds the size to this; elsewhere it equals Align.
  uint64_t PreferredAlign = ByteBits;
  /// The size without the tail padding that others may use.
  uint64_t DataSize = 0;
  /// In order of placement.
  std::vector<Slot> Slots;
  BaseSummary AsBase;
};

} // namespace padlint

#endif // PADLINT_MODEL_LAYOUT_H
