// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The layout rules as a sequence of steps, one per field.

#ifndef PADLINT_RULES_FIELDPLACER_H
#define PADLINT_RULES_FIELDPLACER_H

#include "model/Layout.h"
#include "llvm/ADT/Hashing.h"

namespace padlint {

/// An object of empty class type. Two of one type never share an offset.
struct EmptyObject {
  uint64_t Offset = 0;
  RecordId Class = 0;

  auto operator<=>(const EmptyObject &) const = default;
  friend llvm::hash_code hash_value(const EmptyObject &Object) {
    return llvm::hash_combine(Object.Offset, Object.Class);
  }
};

/// All that the rules remember between two fields. It is cheap to copy, which
/// is how the optimiser backtracks.
struct Cursor {
  /// The end of the data so far, in whole bytes or bit-field units.
  uint64_t DataEnd = 0;
  /// The end of everything so far, empty objects included.
  uint64_t End = 0;
  /// The end of members whose tail padding is lent to others.
  uint64_t LentEnd = 0;
  /// The bits before DataEnd that another bit-field may take.
  uint64_t FreeBits = 0;
  /// The size of the open Microsoft-style bit-field unit, or 0.
  uint64_t OpenUnit = 0;
  uint64_t Align = ByteBits;
  uint64_t PreferredAlign = ByteBits;
  /// Objective-C: the byte at which the class's own ivars start.
  std::optional<uint64_t> InstanceStart;
  /// AIX: nothing that counts as the first member has been placed.
  bool AtFirstMember = false;
  /// Objective-C: the last ivar was a bit-field of non-zero width.
  bool AfterBitField = false;
  /// Microsoft: the last member of class type ends in a zero-sized object.
  bool EndsWithZeroSized = false;
  /// Sorted.
  SmallVector<EmptyObject, 0> Empties;

  uint64_t nextBit() const { return DataEnd - FreeBits; }

  /// Equal for cursors from which the same fields lead to the same size.
  llvm::hash_code hash() const;
};

/// What the optimiser may assume about a field.
struct FieldShape {
  /// The least by which the field advances Cursor::nextBit().
  uint64_t Bits = 0;
  /// The alignment of its offset in any order; 1 for a bit-field.
  uint64_t Align = 1;
  /// The least alignment that it gives the record in any order.
  uint64_t RecordAlign = ByteBits;
  /// Fields with equal signatures and Bits are interchangeable.
  uint64_t Signature = 0;
};

/// The rules for one record, with everything before its fields already placed.
class FieldPlacer {
public:
  virtual ~FieldPlacer() = default;

  /// The cursor after the bases and the vptr.
  virtual Cursor start() const = 0;

  /// Places the field of index \p Index and advances \p At.
  virtual Placement place(Cursor &At, unsigned Index) const = 0;

  /// The record's size if \p At follows its last field.
  virtual uint64_t size(const Cursor &At) const = 0;

  /// A size that no order which passes through \p At can beat, if its data
  /// reaches \p DataEnd and its alignment \p Align. It grows with both.
  virtual uint64_t sizeAtLeast(const Cursor &At, uint64_t DataEnd,
                               uint64_t Align) const = 0;

  virtual FieldShape shape(unsigned Index) const = 0;

  /// The whole layout for \p Order.
  Layout layOut(const FieldOrder &Order) const;

private:
  friend class ForwardingPlacer;

  /// Completes a layout from the slots of its fields.
  virtual Layout finish(Cursor At, std::vector<Slot> Fields) const = 0;
};

/// Places fields as another placer does, and gives the result another size.
class ForwardingPlacer : public FieldPlacer {
public:
  explicit ForwardingPlacer(std::unique_ptr<FieldPlacer> Rules)
      : Rules(std::move(Rules)) {}

  Cursor start() const final { return Rules->start(); }
  Placement place(Cursor &At, unsigned Index) const final {
    return Rules->place(At, Index);
  }
  FieldShape shape(unsigned Index) const final { return Rules->shape(Index); }

protected:
  // Only a subclass that adds to it has reason to call it.
  // NOLINTNEXTLINE(misc-override-with-different-visibility)
  Layout finish(Cursor At, std::vector<Slot> Fields) const override {
    return Rules->finish(std::move(At), std::move(Fields));
  }

private:
  std::unique_ptr<FieldPlacer> Rules;
};

} // namespace padlint

#endif // PADLINT_RULES_FIELDPLACER_H
