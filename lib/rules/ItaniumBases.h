// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The vptr, and primary, empty and virtual bases, in the Itanium C++ ABI.

#ifndef PADLINT_RULES_ITANIUMBASES_H
#define PADLINT_RULES_ITANIUMBASES_H

#include "rules/ItaniumContext.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace padlint {

class ItaniumBases {
public:
  explicit ItaniumBases(const ItaniumContext &Context);

  /// Places all that precedes the fields.
  void placeNonVirtual(Cursor &At, std::vector<Slot> &Slots) const;

  /// Places the virtual bases that share no other base's address.
  void placeVirtual(Cursor &At, std::vector<Slot> &Slots) const;

  /// The least that placeVirtual adds to the data.
  uint64_t virtualBits() const;

  bool hasVirtualBases() const { return !Virtual.empty(); }
  bool hasVPtr() const;
  RecordId virtualPrimary() const { return Primary.Virtual ? Primary.Id : 0; }

private:
  /// A base that the class places itself: a direct one, or any virtual one.
  using Component = std::pair<RecordId, unsigned /*IsVirtual*/>;

  /// A virtual base that is the primary base of some part of a component, and
  /// so lives inside it.
  struct Guest {
    RecordId Id;
    uint64_t Offset;
  };

  void findVirtualBases(const Record &Class, llvm::DenseSet<RecordId> &Seen);
  void choosePrimary();
  void assignGuests(RecordId Class, Component Host, uint64_t Offset,
                    llvm::DenseSet<RecordId> &Entered);
  void collectGuests(Component Host, uint64_t Offset,
                     SmallVector<Guest> &Found) const;
  void placeBase(Cursor &At, Base B, std::vector<Slot> &Slots) const;

  const ItaniumContext &Context;
  Base Primary;
  /// Depth first and left to right.
  llvm::SetVector<RecordId> Virtual;
  /// The virtual bases that are primary in this class or in one of its bases.
  llvm::DenseSet<RecordId> SharedVirtual;
  llvm::DenseSet<RecordId> Hosted;
  llvm::DenseMap<Component, SmallVector<Guest, 1>> Guests;
};

} // namespace padlint

#endif // PADLINT_RULES_ITANIUMBASES_H
