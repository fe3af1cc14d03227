// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The partial orders of a problem, as a stack of placements.

#ifndef PADLINT_ORDER_SEARCHSPACE_H
#define PADLINT_ORDER_SEARCHSPACE_H

#include "order/OrderProblem.h"
#include "llvm/ADT/DenseMap.h"

namespace padlint {

/// A partial order that can be extended and taken back. Interchangeable units
/// form one *class*, so sixty pointers are one choice and not sixty.
class SearchSpace {
public:
  static constexpr uint64_t Unreachable = UINT64_MAX;

  explicit SearchSpace(const OrderProblem &Problem);

  const OrderProblem &problem() const { return Problem; }
  unsigned classCount() const { return Classes.size(); }
  unsigned classOf(unsigned Unit) const { return ClassOfUnit[Unit]; }
  /// The units of a class, as written.
  ArrayRef<unsigned> members(unsigned Class) const {
    return Classes[Class].Members;
  }
  unsigned placedCount(unsigned Class) const { return Classes[Class].Placed; }
  /// The largest alignment in a unit of the class.
  uint64_t alignOf(unsigned Class) const { return Classes[Class].Align; }

  /// The units placed so far. Those of a class are taken as written.
  ArrayRef<unsigned> placed() const { return Placed; }
  bool isComplete() const { return Placed.size() == Problem.Units.size(); }

  /// Whether the class has a unit left that the constraints allow next.
  bool canPlace(unsigned Class) const;
  void place(unsigned Class);
  void undo();
  void undoTo(size_t Depth);

  /// A sum of the variants' sizes that no completion can beat; exact for a
  /// complete order. Unreachable if some variant must grow.
  uint64_t bound() const;

  /// About how many bits of new holes a completion within \p Total can have.
  uint64_t roomWithin(uint64_t Total) const;

  /// Equal for partial orders that have the same completions.
  uint64_t key() const;

private:
  struct UnitClass {
    SmallVector<unsigned, 1> Members;
    /// What one unit takes from Remaining.
    SmallVector<uint64_t> Load;
    uint64_t Align = 1;
    unsigned Placed = 0;
  };

  /// The fields of at least one alignment. Each but the last of them takes a
  /// whole multiple of it, whatever fills the gaps.
  struct Level {
    uint64_t Align = 1;
    /// The most that the last of them can leave unused.
    uint64_t Slack = 0;
  };

  struct VariantLimits {
    SmallVector<Level, 4> Levels;
    uint64_t RecordAlign = ByteBits;
    uint64_t WrittenSize = 0;
  };

  void measureVariants();
  void classifyUnits();
  UnitClass describe(const Unit &U) const;
  bool isWithin(unsigned Group, unsigned Outer) const;
  ArrayRef<Cursor> cursors() const {
    return ArrayRef(Cursors).take_back(Limits.size());
  }

  const OrderProblem &Problem;
  std::vector<VariantLimits> Limits;
  std::vector<UnitClass> Classes;
  std::vector<unsigned> ClassOfUnit;
  /// For each item index, the first pinned item at or after it.
  std::vector<unsigned> NextPin;
  /// For each depth, the stage that a unit placed there must have.
  std::vector<unsigned> Stages;

  std::vector<unsigned> Placed;
  unsigned PlacedItems = 0;
  uint64_t PlacedHash = 0;
  /// One per variant for each depth.
  std::vector<Cursor> Cursors;
  /// For each level of each variant, the bits still to be placed.
  std::vector<uint64_t> Remaining;
  std::vector<unsigned> UnitsLeftInGroup;
  /// For each depth, the innermost group that is begun and not finished.
  std::vector<unsigned> OpenGroups{0};
};

} // namespace padlint

#endif // PADLINT_ORDER_SEARCHSPACE_H
