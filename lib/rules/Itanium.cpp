// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rules/Itanium.h"
#include "rules/ItaniumBases.h"
#include "rules/ItaniumBitFields.h"
#include "rules/TypeLayout.h"

namespace padlint {
namespace {

/// A field, with all that does not depend on its position worked out.
struct FieldPlan {
  std::optional<BitField> Bits;
  uint64_t Size = 0;
  /// Less than Size where [[no_unique_address]] lends the tail padding.
  uint64_t DataSize = 0;
  uint64_t Align = ByteBits;
  /// The alignment as the first member; larger than Align only on AIX.
  uint64_t LeadingAlign = ByteBits;
  PlacementRule Why = PlacementRule::TypeAlign;
  /// Set if the field holds objects of an empty class.
  Objects Contents;
  bool MayOverlap = false;
  bool TakesNoRoom = false;
};

class ItaniumPlacer final : public FieldPlacer {
public:
  ItaniumPlacer(const Record &R, LayoutEngine &Engine);

  Cursor start() const override { return Start; }
  Placement place(Cursor &At, unsigned Index) const override;
  uint64_t size(const Cursor &At) const override;
  uint64_t sizeAtLeast(const Cursor &, uint64_t DataEnd,
                       uint64_t Align) const override;
  FieldShape shape(unsigned Index) const override;

private:
  Layout finish(Cursor At, std::vector<Slot> Fields) const override;
  FieldPlan describe(const Field &F) const;
  uint64_t powerAlign(const Elements &Run, uint64_t Align) const;
  Placement placeWhole(Cursor &At, const FieldPlan &M) const;
  uint64_t roundedSize(const Cursor &At) const;

  ItaniumContext Context;
  ItaniumBases Bases;
  std::vector<FieldPlan> Members;
  std::vector<Slot> LeadingSlots;
  Cursor Start;
  uint64_t VirtualBits;
};

} // namespace

static uint64_t packCeiling(const Record &R, const Target &Platform) {
  if (R.Attributes.Mac68k)
    return 2 * ByteBits;
  // GCC then ignores #pragma pack too.
  if (Platform.GCC && Platform.GCC->PacksAll)
    return 0;
  return R.Attributes.PragmaPack ? R.Attributes.PragmaPack
                                 : Platform.DefaultPack;
}

ItaniumPlacer::ItaniumPlacer(const Record &R, LayoutEngine &Engine)
    : Context{R, Engine.targetOf(R), Engine, packCeiling(R, Engine.targetOf(R)),
              largestEmptyPart(R, Engine)},
      Bases(Context), VirtualBits(Bases.virtualBits()) {
  if (R.Attributes.Mac68k)
    Start.Align = Start.PreferredAlign = Context.Ceiling;
  Context.raiseAlign(Start, R.Attributes.ExplicitAlign,
                     R.Attributes.ExplicitAlign);
  Start.AtFirstMember = Context.Platform.PowerAlignment;

  if (const RecordId Superclass = R.superclass()) {
    const Layout &Inherited = Engine.layout(Superclass);
    Start.DataEnd = Start.End = Inherited.DataSize;
    Context.raiseAlign(Start, Inherited.Align, Inherited.Align);
    LeadingSlots.push_back(
        {{0, Inherited.DataSize, 0, Inherited.Align, PlacementRule::Hidden},
         SlotKind::Superclass,
         Superclass});
  }
  Bases.placeNonVirtual(Start, LeadingSlots);

  Members.reserve(R.Fields.size());
  for (const Field &F : R.Fields)
    Members.push_back(describe(F));
}

/// AIX: what a leading double, at any depth, raises \p Align to.
uint64_t ItaniumPlacer::powerAlign(const Elements &Run, uint64_t Align) const {
  if (const RecordId Nested = Run.record())
    return Context.Engine.layout(Nested).PreferredAlign;
  const TypeLayer *Outer = Run.Element.outerLayer();
  const bool IsDouble = Run.Element.isScalar(Scalar::Double) ||
                        Run.Element.isScalar(Scalar::LongDouble);
  return IsDouble && (!Outer || Outer->Is == TypeLayer::Complex) ? 64 : Align;
}

/// Under ms_struct, a number is aligned to its size.
static uint64_t msStructAlign(const Type &Ty, const TypeLayout &Declared,
                              const Target &Platform) {
  const TypeLayer *Outer = Ty.outerLayer();
  const Type Element = elementsOf(Ty).Element;
  if ((Outer && Outer->Is == TypeLayer::FlexibleArray) ||
      (Platform.GCC && Declared.Source != AlignedBy::Nothing) ||
      Element.Core != Type::Builtin || Element.isScalar(Scalar::Pointer) ||
      Element.outerLayer())
    return 0;
  const uint64_t Size =
      Platform.scalar(static_cast<Scalar>(Element.Value)).Size;
  return llvm::isPowerOf2_64(Size) ? Size : 0;
}

FieldPlan ItaniumPlacer::describe(const Field &F) const {
  FieldPlan M;
  if (F.BitWidth) {
    M.Bits = describeBitField(F, Context);
    return M;
  }

  const Target &Platform = Context.Platform;
  const TypeLayout Declared = layOutType(F.Ty, Platform, Context.Engine);
  const Elements Run = elementsOf(F.Ty);
  M.Size = M.DataSize = Declared.Size;
  M.Align = Declared.Align;

  bool ResistsPacking = false;
  if (const RecordId Id = Run.record()) {
    const Record &Class = Context.Engine.record(Id);
    const Layout &Nested = Context.Engine.layout(Id);
    if (Nested.AsBase.LargestEmpty && Context.R.CXX && !Context.R.isUnion())
      M.Contents = {Id, Run.Count};
    // GCC looks into an array for a class that is not POD.
    if (Class.CXX && (!Run.IsArray || Platform.GCC))
      ResistsPacking =
          (!Class.CXX->POD || (Platform.GCC && Class.CXX->LosesPODInGCC)) &&
          !Class.isPackedOn(Platform) && !Platform.PackedAppliesToNonPOD;
    if (Class.CXX && !Run.IsArray) {
      M.MayOverlap = F.NoUniqueAddress;
      M.TakesNoRoom = M.MayOverlap && Class.CXX->Empty;
      if (M.MayOverlap)
        M.DataSize = std::max(Nested.DataSize, Nested.AsBase.NonVirtualSize);
    }
  }

  if (Context.isMsStruct())
    M.Align = std::max(M.Align, msStructAlign(F.Ty, Declared, Platform));

  M.LeadingAlign = M.Align;
  if (Platform.PowerAlignment && Declared.Source != AlignedBy::Typedef)
    M.LeadingAlign = powerAlign(Run, M.Align);
  if (F.Packed || (Context.R.isPackedOn(Platform) && !ResistsPacking)) {
    M.Align = M.LeadingAlign = ByteBits;
    M.Why = PlacementRule::Packed;
  }
  if (F.ExplicitAlign > M.Align) {
    M.Align = F.ExplicitAlign;
    M.Why = PlacementRule::ExplicitAlign;
  }
  if (Context.capped(M.Align) < M.Align) {
    M.Align = Context.Ceiling;
    M.Why = PlacementRule::PackCeiling;
  }
  M.LeadingAlign = Context.capped(std::max(M.LeadingAlign, F.ExplicitAlign));
  return M;
}

Placement ItaniumPlacer::placeWhole(Cursor &At, const FieldPlan &M) const {
  const bool Leads =
      Context.R.Attributes.Natural || (At.AtFirstMember && !M.TakesNoRoom);
  const uint64_t Align = Leads ? M.LeadingAlign : M.Align;
  Placement Where{0, M.TakesNoRoom ? 0 : M.DataSize, At.nextBit(), Align,
                  Align > M.Align ? PlacementRule::PowerAlign : M.Why};
  if (Context.R.isUnion())
    Where.Why = PlacementRule::UnionMember;
  else if (M.TakesNoRoom)
    Where.Why = PlacementRule::EmptyOverlaps;
  else
    Where.Offset = alignTo(At.DataEnd, Align);

  if (M.Contents.Class) {
    while (clashes(At, M.Contents, Where.Offset, Context.Engine)) {
      Where.Offset =
          std::max(Where.Offset ? Where.Offset + Align : 0,
                   alignTo(std::max<uint64_t>(At.DataEnd, 1), Align));
      Where.Why = PlacementRule::EmptyClash;
    }
    rememberEmpties(At, M.Contents, Where.Offset,
                    M.MayOverlap ? NoLimit : Context.LargestEmpty,
                    Context.Engine);
  }

  At.FreeBits = At.OpenUnit = 0;
  if (M.TakesNoRoom) {
    At.End = std::max(At.End, Where.Offset + M.Size);
  } else {
    At.DataEnd = std::max(At.DataEnd, Where.Offset + M.DataSize);
    At.LentEnd = std::max(At.LentEnd, Where.Offset + M.Size);
  }
  Context.raiseAlign(At, M.Align, Align);
  return Where;
}

Placement ItaniumPlacer::place(Cursor &At, unsigned Index) const {
  const FieldPlan &M = Members[Index];
  const bool IsIvar = Context.R.ObjC.has_value();
  if (IsIvar && Context.R.Fields[Index].closesSection() && !At.AfterBitField)
    return {At.DataEnd, 0, At.DataEnd, ByteBits, PlacementRule::ZeroWidth};

  const Placement Where =
      M.Bits ? placeBitField(At, *M.Bits, Context) : placeWhole(At, M);
  At.End = std::max(At.End, At.DataEnd);
  At.AtFirstMember &= M.TakesNoRoom || Context.R.isUnion();
  if (IsIvar) {
    At.AfterBitField = M.Bits && M.Bits->Width;
    if (!At.InstanceStart)
      At.InstanceStart = llvm::alignDown(Where.Offset, ByteBits);
  }
  return Where;
}

uint64_t ItaniumPlacer::roundedSize(const Cursor &At) const {
  const uint64_t Least = Context.R.isEmptyClass() ? ByteBits : 0;
  return alignTo(std::max({At.End, At.LentEnd, Least}),
                 Context.Platform.PowerAlignment ? At.PreferredAlign
                                                 : At.Align);
}

uint64_t ItaniumPlacer::size(const Cursor &At) const {
  if (!Bases.hasVirtualBases())
    return roundedSize(At);
  Cursor Complete = At;
  std::vector<Slot> Unused;
  Bases.placeVirtual(Complete, Unused);
  return roundedSize(Complete);
}

uint64_t ItaniumPlacer::sizeAtLeast(const Cursor &, uint64_t DataEnd,
                                    uint64_t Align) const {
  return alignTo(DataEnd + VirtualBits, Align);
}

FieldShape ItaniumPlacer::shape(unsigned Index) const {
  const FieldPlan &M = Members[Index];
  if (const std::optional<BitField> &Bits = M.Bits) {
    // A zero-width bit-field's effect on alignment depends on its neighbour.
    // GCC aligns a record more for one that happens to start a byte.
    Cursor Alone;
    if (Context.Platform.GCC) {
      Alone.DataEnd = ByteBits;
      Alone.FreeBits = 1;
    }
    if (Bits->Width)
      placeBitField(Alone, *Bits, Context);
    return {Bits->Width, 1, Alone.Align,
            llvm::hash_combine(Bits->Width, Bits->DeclaredSize, Bits->Unit.Size,
                               Bits->Unit.Align, Bits->ExplicitAlign,
                               Bits->Packed, Bits->Named)};
  }
  // An aligned record can prefer less than its alignment only through packing,
  // so the smaller of the two holds in every position.
  const uint64_t Align = std::min(M.Align, M.LeadingAlign);
  return {M.TakesNoRoom ? 0 : M.DataSize, M.TakesNoRoom ? 1 : Align,
          Context.R.Attributes.Mac68k ? ByteBits : Align,
          llvm::hash_combine(M.Size - M.DataSize, M.Align, M.LeadingAlign,
                             M.Contents.Class, M.Contents.Count, M.MayOverlap,
                             M.TakesNoRoom)};
}

Layout ItaniumPlacer::finish(Cursor At, std::vector<Slot> Fields) const {
  Layout Result;
  Result.Slots = std::move(Fields);
  Result.Slots.insert(Result.Slots.begin(), LeadingSlots.begin(),
                      LeadingSlots.end());
  BaseSummary &AsBase = Result.AsBase;
  AsBase.NonVirtualSize = At.End;
  AsBase.NonVirtualAlign = At.Align;
  AsBase.NonVirtualPreferredAlign = At.PreferredAlign;
  Bases.placeVirtual(At, Result.Slots);

  Result.Size = roundedSize(At);
  Result.Align = At.Align;
  Result.PreferredAlign = At.PreferredAlign;
  Result.DataSize = At.DataEnd;
  const Record &R = Context.R;
  if (R.CXX && R.CXX->OwnsTailPadding &&
      !(Context.Platform.GCC && R.CXX->LosesPODInGCC))
    Result.DataSize = AsBase.NonVirtualSize = Result.Size;
  AsBase.LargestEmpty = R.isEmptyClass() ? Result.Size : Context.LargestEmpty;
  AsBase.HasVirtualBases = Bases.hasVirtualBases();
  AsBase.HasVPtr = Bases.hasVPtr();
  AsBase.VirtualPrimary = Bases.virtualPrimary();
  return Result;
}

std::unique_ptr<FieldPlacer> makeItaniumPlacer(const Record &R,
                                               LayoutEngine &Engine) {
  return std::make_unique<ItaniumPlacer>(R, Engine);
}

} // namespace padlint
