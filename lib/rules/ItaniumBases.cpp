// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rules/ItaniumBases.h"

namespace padlint {

ItaniumBases::ItaniumBases(const ItaniumContext &Context) : Context(Context) {
  llvm::DenseSet<RecordId> Seen;
  findVirtualBases(Context.R, Seen);
  choosePrimary();
  if (SharedVirtual.empty())
    return;
  llvm::DenseSet<RecordId> Entered;
  for (const Base &B : Context.R.bases())
    if (!B.Virtual || Entered.insert(B.Id).second)
      assignGuests(B.Id, {B.Id, B.Virtual}, 0, Entered);
}

void ItaniumBases::findVirtualBases(const Record &Class,
                                    llvm::DenseSet<RecordId> &Seen) {
  for (const Base &B : Class.bases()) {
    if (B.Virtual)
      Virtual.insert(B.Id);
    const BaseSummary &Summary = Context.Engine.layout(B.Id).AsBase;
    if (Summary.VirtualPrimary)
      SharedVirtual.insert(Summary.VirtualPrimary);
    if (Summary.HasVirtualBases && Seen.insert(B.Id).second)
      findVirtualBases(Context.Engine.record(B.Id), Seen);
  }
}

void ItaniumBases::choosePrimary() {
  for (const Base &B : Context.R.bases())
    if (!B.Virtual && Context.Engine.layout(B.Id).AsBase.HasVPtr) {
      Primary = B;
      return;
    }

  // Failing that, a virtual base that holds nothing but a vptr will do, and
  // one that no other base relies on is preferred.
  for (const RecordId Id : Virtual) {
    const BaseSummary &Summary = Context.Engine.layout(Id).AsBase;
    if (!Summary.HasVPtr ||
        Summary.NonVirtualSize != Context.Platform.pointer().Size)
      continue;
    const bool Free = !SharedVirtual.contains(Id);
    if (Free || !Primary.Id)
      Primary = {Id, /*Virtual=*/true};
    if (Free)
      break;
  }
  if (Primary.Id) {
    SharedVirtual.insert(Primary.Id);
    Hosted.insert(Primary.Id);
  }
}

/// Walks the base subobjects in preorder. The first to want a virtual base as
/// its primary gets it.
void ItaniumBases::assignGuests(RecordId Class, Component Host, uint64_t Offset,
                                llvm::DenseSet<RecordId> &Entered) {
  const Layout &Placed = Context.Engine.layout(Class);
  if (!Placed.AsBase.HasVirtualBases)
    return;
  if (const RecordId Wanted = Placed.AsBase.VirtualPrimary;
      Wanted && Hosted.insert(Wanted).second)
    Guests[Host].push_back({Wanted, Offset});

  for (const Base &B : Context.Engine.record(Class).bases()) {
    if (B.Virtual) {
      if (Entered.insert(B.Id).second)
        assignGuests(B.Id, {B.Id, true}, 0, Entered);
      continue;
    }
    const auto Within = llvm::find_if(Placed.Slots, [&](const Slot &Part) {
      return Part.Kind == SlotKind::Base && Part.Subject == B.Id;
    });
    assignGuests(B.Id, Host, Offset + Within->Offset, Entered);
  }
}

void ItaniumBases::collectGuests(Component Host, uint64_t Offset,
                                 SmallVector<Guest> &Found) const {
  for (const Guest &Inside : Guests.lookup(Host)) {
    Found.push_back({Inside.Id, Offset + Inside.Offset});
    collectGuests({Inside.Id, true}, Offset + Inside.Offset, Found);
  }
}

bool ItaniumBases::hasVPtr() const {
  return Context.R.CXX && (Context.R.CXX->Polymorphic || hasVirtualBases());
}

void ItaniumBases::placeBase(Cursor &At, Base B,
                             std::vector<Slot> &Slots) const {
  LayoutEngine &Engine = Context.Engine;
  const Packing &Attributes = Context.R.Attributes;
  const Layout &Placed = Engine.layout(B.Id);
  const bool Empty = Engine.record(B.Id).isEmptyClass();

  uint64_t Align = Placed.AsBase.NonVirtualAlign;
  uint64_t Preferred = Align;
  if (Attributes.Natural || (!Empty && At.AtFirstMember))
    Preferred = Placed.AsBase.NonVirtualPreferredAlign;
  At.AtFirstMember &= Empty;
  if (Attributes.Packed && Context.Platform.PackedAppliesToBases)
    Align = Preferred = ByteBits;

  SmallVector<Guest> Parts{{B.Id, 0}};
  collectGuests({B.Id, B.Virtual}, 0, Parts);
  auto ClashesAt = [&](uint64_t Offset) {
    return llvm::any_of(Parts, [&](const Guest &Part) {
      return clashes(At, {Part.Id, 1, true}, Offset + Part.Offset, Engine);
    });
  };

  Placement Where{0, Empty ? 0 : Placed.AsBase.NonVirtualSize, At.DataEnd,
                  Preferred, PlacementRule::EmptyOverlaps};
  if (Empty && !ClashesAt(0)) {
    if (Context.Platform.EmptyBaseRaisesAlign)
      Context.raiseAlign(At, Align, Preferred);
  } else {
    Where.Align = Context.capped(Preferred);
    Where.Why = Empty ? PlacementRule::EmptyClash : PlacementRule::TypeAlign;
    if (B.Id == Primary.Id && B.Virtual == Primary.Virtual)
      Where.Why = PlacementRule::PrimaryBase;
    for (Where.Offset = alignTo(At.DataEnd, Where.Align);
         ClashesAt(Where.Offset); Where.Offset += Where.Align)
      Where.Why = PlacementRule::EmptyClash;
    Context.raiseAlign(At, Context.capped(Align), Where.Align);
  }

  if (!Empty)
    At.DataEnd = Where.Offset + Where.Size;
  At.End = std::max(At.End, Empty ? Where.Offset + Placed.Size : At.DataEnd);
  for (const Guest &Part : Parts)
    rememberEmpties(At, {Part.Id, 1, true}, Where.Offset + Part.Offset,
                    Empty ? NoLimit : Context.LargestEmpty, Engine);

  Slots.push_back(
      {Where, B.Virtual ? SlotKind::VirtualBase : SlotKind::Base, B.Id});
  for (const Guest &Part : llvm::drop_begin(Parts)) {
    const uint64_t Offset = Where.Offset + Part.Offset;
    Slots.push_back({{Offset, 0, Offset, ByteBits, PlacementRule::SharesVPtr},
                     SlotKind::VirtualBase,
                     Part.Id});
  }
}

void ItaniumBases::placeNonVirtual(Cursor &At, std::vector<Slot> &Slots) const {
  if (Primary.Id) {
    placeBase(At, Primary, Slots);
  } else if (hasVPtr()) {
    const Extent &Pointer = Context.Platform.pointer();
    const uint64_t Align = Context.R.isPackedOn(Context.Platform)
                               ? ByteBits
                               : Context.capped(Pointer.Align);
    Context.raiseAlign(At, Align, Align);
    At.DataEnd = At.End = Pointer.Size;
    At.AtFirstMember = false;
    Slots.push_back(
        {{0, Pointer.Size, 0, Align, PlacementRule::Hidden}, SlotKind::VPtr});
  }
  for (const Base &B : Context.R.bases())
    if (!B.Virtual && (Primary.Virtual || B.Id != Primary.Id))
      placeBase(At, B, Slots);
}

void ItaniumBases::placeVirtual(Cursor &At, std::vector<Slot> &Slots) const {
  for (const RecordId Id : Virtual)
    if (!SharedVirtual.contains(Id))
      placeBase(At, {Id, /*Virtual=*/true}, Slots);
}

uint64_t ItaniumBases::virtualBits() const {
  uint64_t Bits = 0;
  for (const RecordId Id : Virtual)
    if (!SharedVirtual.contains(Id) &&
        !Context.Engine.record(Id).isEmptyClass())
      Bits += Context.Engine.layout(Id).AsBase.NonVirtualSize;
  return Bits;
}

} // namespace padlint
