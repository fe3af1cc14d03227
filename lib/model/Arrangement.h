// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A layout as a report shows it. These keys are the JSON format.

#ifndef PADLINT_MODEL_ARRANGEMENT_H
#define PADLINT_MODEL_ARRANGEMENT_H

#include "model/Layout.h"

namespace padlint {

struct Span {
  uint64_t OffsetBits = 0;
  uint64_t SizeBits = 0;

  uint64_t endBits() const { return OffsetBits + SizeBits; }
  bool operator==(const Span &) const = default;

  void map(auto &IO) {
    IO("offset_bits", OffsetBits);
    IO("size_bits", SizeBits);
  }
};

/// A field, a base or a hidden pointer.
struct Member : Span {
  std::string Name;
  std::string TypeName;
  SlotKind Kind = SlotKind::Field;
  bool IsBitField = false;
  /// The record that it is, or is an array of.
  std::string RecordName = {};
  /// That record's line, if it has no name to be known by.
  unsigned RecordLine = 0;
  /// With --expand: that record's own, by their offsets in the outermost one.
  std::vector<Member> Members = {};
  std::vector<Span> Holes = {};

  bool operator==(const Member &) const = default;

  void map(auto &IO) {
    IO("name", Name);
    IO("kind", Kind);
    IO("type", TypeName);
    Span::map(IO);
    IO.sparse("bit_field", IsBitField);
    IO.sparse("record", RecordName);
    IO.sparse("record_line", RecordLine);
    IO.sparse("fields", Members);
    IO.sparse("holes", Holes);
  }
};

struct HeapCost {
  std::string Allocator;
  uint64_t Request = 0;
  uint64_t Usable = 0;
  uint64_t Footprint = 0;
  /// How far the record can grow at the same footprint.
  uint64_t Spare = 0;
  /// How far it must shrink for a smaller one; 0 if there is none.
  uint64_t Excess = 0;

  void map(auto &IO) {
    IO("allocator", Allocator);
    IO("usable", Usable);
    IO("footprint", Footprint);
    IO("request", Request);
    IO("spare", Spare);
    IO("excess", Excess);
  }
};

/// A record with its fields in one order.
struct Arrangement {
  uint64_t Size = 0;
  uint64_t Bucket16 = 0;
  HeapCost Heap;
  /// By offset.
  std::vector<Member> Members;
  std::vector<Span> Holes;

  void map(auto &IO) {
    IO("size", Size);
    IO("fields", Members);
    IO("holes", Holes);
    IO("bucket16", Bucket16);
    IO("heap", Heap);
  }
};

} // namespace padlint

#endif // PADLINT_MODEL_ARRANGEMENT_H
