// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Bases, the vfptr, the vbptr and vtordisps in the Microsoft layout.

#ifndef PADLINT_RULES_MICROSOFTBASES_H
#define PADLINT_RULES_MICROSOFTBASES_H

#include "rules/LayoutEngine.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace padlint {

class MicrosoftBases {
public:
  /// Places the non-virtual bases. \p Ceiling is from packing, or 0.
  MicrosoftBases(const Record &R, LayoutEngine &Engine, uint64_t Ceiling);

  /// The cursor after the non-virtual bases, before any pointer is inserted.
  const Cursor &start() const { return Start; }
  ArrayRef<Slot> slots() const { return Slots; }
  const BaseSummary &summary() const { return Summary; }

  /// Inserts the class's own vbptr and vfptr, moving what follows them by a
  /// multiple of \p Granule.
  void insertPointers(Cursor &At, std::vector<Slot> &Placed,
                      uint64_t Granule) const;

  /// Appends the virtual bases, and raises \p Required to what they demand.
  void placeVirtual(Cursor &At, std::vector<Slot> &Placed,
                    uint64_t &Required) const;

  uint64_t capped(uint64_t Align) const {
    return Ceiling ? std::min(Align, Ceiling) : Align;
  }

private:
  void placeNonVirtual(const ClassTraits &Class);
  void findVirtualBases();
  void findVtorDisps(const ClassTraits &Class);
  bool introducesOverridden(RecordId Id, ArrayRef<RecordId> Overridden) const;
  Placement append(Cursor &At, RecordId Id, bool AtZero) const;

  const Record &R;
  LayoutEngine &Engine;
  uint64_t Ceiling;
  Cursor Start;
  std::vector<Slot> Slots;
  BaseSummary Summary;
  /// Each comes after its own virtual bases.
  llvm::SetVector<RecordId> Virtual;
  llvm::DenseSet<RecordId> NeedsVtorDisp;
  /// The end of the last-declared non-virtual base.
  uint64_t VBPtrSite = 0;
  bool EmptyBases = false;
  bool OwnVFPtr = false;
  bool OwnVBPtr = false;
};

} // namespace padlint

#endif // PADLINT_RULES_MICROSOFTBASES_H
