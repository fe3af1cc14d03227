// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rules/MicrosoftBases.h"

namespace padlint {

static constexpr uint64_t VtorDispBits = 32;

MicrosoftBases::MicrosoftBases(const Record &R, LayoutEngine &Engine,
                               uint64_t Ceiling)
    : R(R), Engine(Engine), Ceiling(Ceiling) {
  if (!R.CXX)
    return;
  EmptyBases = R.CXX->EmptyBases;
  findVirtualBases();
  findVtorDisps(*R.CXX);
  placeNonVirtual(*R.CXX);
}

void MicrosoftBases::findVirtualBases() {
  for (const Base &B : R.bases()) {
    for (const Slot &Part : Engine.layout(B.Id).Slots)
      if (Part.Kind == SlotKind::VirtualBase)
        Virtual.insert(Part.Subject);
    if (B.Virtual)
      Virtual.insert(B.Id);
  }
  Summary.HasVirtualBases = !Virtual.empty();
}

bool MicrosoftBases::introducesOverridden(RecordId Id,
                                          ArrayRef<RecordId> Overridden) const {
  return llvm::is_contained(Overridden, Id) ||
         llvm::any_of(Engine.record(Id).bases(), [&](const Base &B) {
           return !B.Virtual && introducesOverridden(B.Id, Overridden);
         });
}

void MicrosoftBases::findVtorDisps(const ClassTraits &Class) {
  if (Class.VtorDisp == VtorDispMode::Always) {
    for (const RecordId Id : Virtual)
      if (Engine.layout(Id).AsBase.HasVPtr)
        NeedsVtorDisp.insert(Id);
    return;
  }
  for (const Base &B : Class.Bases)
    for (const Slot &Part : Engine.layout(B.Id).Slots)
      if (Part.Kind == SlotKind::VtorDisp)
        NeedsVtorDisp.insert(Part.Subject);
  if (Class.VtorDisp == VtorDispMode::Never ||
      !Class.DeclaresConstructorOrDestructor || Class.OverriddenBases.empty())
    return;
  for (const RecordId Id : Virtual)
    if (introducesOverridden(Id, Class.OverriddenBases))
      NeedsVtorDisp.insert(Id);
}

Placement MicrosoftBases::append(Cursor &At, RecordId Id, bool AtZero) const {
  const Layout &Placed = Engine.layout(Id);
  const uint64_t Align = capped(Placed.Align);
  At.Align = std::max(At.Align, Align);
  At.EndsWithZeroSized = Placed.AsBase.EndsWithZeroSized;

  Placement Where{0, Placed.AsBase.NonVirtualSize, At.End,
                  std::max(Align, Placed.AsBase.RequiredAlign),
                  PlacementRule::EmptyOverlaps};
  if (!AtZero) {
    Where.Offset = alignTo(At.End, Where.Align);
    Where.Why = PlacementRule::TypeAlign;
    At.End = Where.Offset + Where.Size;
  }
  At.DataEnd = At.End;
  return Where;
}

void MicrosoftBases::placeNonVirtual(const ClassTraits &Class) {
  SmallVector<RecordId> Declared;
  for (const Base &B : Class.Bases)
    if (!B.Virtual)
      Declared.push_back(B.Id);
  auto SummaryOf = [&](RecordId Id) { return Engine.layout(Id).AsBase; };

  SmallVector<RecordId> Ordered = Declared;
  std::ranges::stable_partition(
      Ordered, [&](RecordId Id) { return SummaryOf(Id).HasVPtr; });
  OwnVBPtr = Summary.HasVirtualBases;
  for (const RecordId Id : Ordered) {
    const BaseSummary Next = SummaryOf(Id);
    if (Slots.empty()) {
      Summary.LeadsWithZeroSized = Next.LeadsWithZeroSized;
      Summary.HasVPtr = Next.HasVPtr;
    }
    const bool Parted =
        Start.EndsWithZeroSized && Next.LeadsWithZeroSized && !EmptyBases;
    if (Parted)
      Start.End += ByteBits;
    Placement Where = append(Start, Id,
                             EmptyBases && Engine.record(Id).isEmptyClass() &&
                                 Next.NonVirtualSize == 0);
    if (Parted) {
      Where.From -= ByteBits;
      Where.Why = PlacementRule::EmptyClash;
    }
    Slots.push_back({Where, SlotKind::Base, Id});
    Summary.RequiredAlign = std::max(Summary.RequiredAlign, Next.RequiredAlign);
    OwnVBPtr &= !Next.HasVirtualBases;
    if (Id == Declared.back())
      VBPtrSite = Where.Offset + Where.Size;
  }

  const bool InheritsVirtuals = llvm::any_of(Class.Bases, [&](const Base &B) {
    const Record &Parent = Engine.record(B.Id);
    return Parent.CXX && Parent.CXX->Polymorphic;
  });
  OwnVFPtr = Class.Polymorphic && !Summary.HasVPtr &&
             (!InheritsVirtuals || Class.AddsVirtualFunction);
  Summary.HasVPtr |= OwnVFPtr;
}

void MicrosoftBases::insertPointers(Cursor &At, std::vector<Slot> &Placed,
                                    uint64_t Granule) const {
  const Extent &Pointer = Engine.targetOf(R).pointer();
  const uint64_t Align = capped(Pointer.Align);
  auto Insert = [&](uint64_t Site, SlotKind Kind) {
    const uint64_t Offset = alignTo(Site, Align);
    const uint64_t Shift = alignTo(Offset + Pointer.Size - Site, Granule);
    for (Slot &Part : Placed)
      if (Part.Kind == SlotKind::Field || Part.Offset >= Site) {
        Part.Offset += Shift;
        Part.From += Shift;
      }
    Placed.insert(
        Placed.begin(),
        {{Offset, Pointer.Size, Site, Align, PlacementRule::Hidden}, Kind});
    At.End += Shift;
    At.Align = std::max(At.Align, Align);
  };
  if (OwnVBPtr)
    Insert(VBPtrSite, SlotKind::VBPtr);
  if (OwnVFPtr)
    Insert(0, SlotKind::VPtr);
}

void MicrosoftBases::placeVirtual(Cursor &At, std::vector<Slot> &Placed,
                                  uint64_t &Required) const {
  for (const RecordId Id : Virtual)
    Required = std::max(Required, Engine.layout(Id).AsBase.RequiredAlign);
  const uint64_t GapAlign = std::max(capped(VtorDispBits), Required);

  for (const RecordId Id : Virtual) {
    const bool Parted = Id != Virtual.front() && At.EndsWithZeroSized &&
                        Engine.layout(Id).AsBase.LeadsWithZeroSized &&
                        !EmptyBases;
    const uint64_t From = At.End;
    if (Parted || NeedsVtorDisp.contains(Id)) {
      At.End = alignTo(At.End, GapAlign) + VtorDispBits;
      At.Align = std::max(At.Align, GapAlign);
    }
    const Placement Where = append(At, Id, /*AtZero=*/false);
    if (NeedsVtorDisp.contains(Id))
      Placed.push_back({{Where.Offset - VtorDispBits, VtorDispBits, From,
                         GapAlign, PlacementRule::Hidden},
                        SlotKind::VtorDisp,
                        Id});
    Placed.push_back({Where, SlotKind::VirtualBase, Id});
  }
}

} // namespace padlint
