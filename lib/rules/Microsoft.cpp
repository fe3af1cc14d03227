// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rules/Microsoft.h"
#include "rules/EmptyObjects.h"
#include "rules/MicrosoftBases.h"
#include "rules/TypeLayout.h"

namespace padlint {
namespace {

/// A field, with all that does not depend on its position worked out.
struct MicrosoftField {
  /// For a bit-field, the size of its unit.
  uint64_t Size = 0;
  uint64_t Align = ByteBits;
  std::optional<uint64_t> Width;
  PlacementRule Why = PlacementRule::TypeAlign;
  /// Set if the field holds objects of an empty class.
  Objects Contents;
  /// Set if the field is a record, or an array of them.
  std::optional<bool> EndsWithZeroSized;
  bool MayOverlap = false;
  bool TakesNoRoom = false;
};

class MicrosoftPlacer final : public FieldPlacer {
public:
  MicrosoftPlacer(const Record &R, LayoutEngine &Engine);

  Cursor start() const override { return Bases.start(); }
  Placement place(Cursor &At, unsigned Index) const override;
  uint64_t size(const Cursor &At) const override { return finish(At, {}).Size; }
  uint64_t sizeAtLeast(const Cursor &, uint64_t DataEnd,
                       uint64_t Align) const override;
  FieldShape shape(unsigned Index) const override;

private:
  Layout finish(Cursor At, std::vector<Slot> Fields) const override;
  MicrosoftField describe(const Field &F);
  Placement placeWhole(Cursor &At, const MicrosoftField &M) const;
  Placement placeBits(Cursor &At, const MicrosoftField &M,
                      uint64_t Width) const;

  const Record &R;
  const Target &Platform;
  LayoutEngine &Engine;
  MicrosoftBases Bases;
  uint64_t LargestEmpty;
  /// What the non-virtual bases and the fields demand. On 32-bit targets it
  /// starts at 0, which later skips the final rounding.
  uint64_t RequiredAlign;
  std::vector<MicrosoftField> Members;
};

} // namespace

static uint64_t effectivePack(const Record &R, const Target &Platform) {
  if (R.Attributes.Packed)
    return ByteBits;
  const uint64_t Pragma = R.Attributes.PragmaPack;
  return Pragma && Pragma <= Platform.pointer().Size ? Pragma
                                                     : Platform.DefaultPack;
}

MicrosoftPlacer::MicrosoftPlacer(const Record &R, LayoutEngine &Engine)
    : R(R), Platform(Engine.targetOf(R)), Engine(Engine),
      Bases(R, Engine, effectivePack(R, Platform)),
      LargestEmpty(largestEmptyPart(R, Engine)),
      RequiredAlign(std::max(Bases.summary().RequiredAlign,
                             Platform.is64Bit() ? ByteBits : 0)) {
  Members.reserve(R.Fields.size());
  for (const Field &F : R.Fields)
    Members.push_back(describe(F));
}

MicrosoftField MicrosoftPlacer::describe(const Field &F) {
  const TypeLayout Natural =
      layOutType(withoutTypedefs(F.Ty), Platform, Engine);
  const TypeLayout Declared = layOutType(F.Ty, Platform, Engine);
  uint64_t Required = F.ExplicitAlign;
  if (Declared.Source != AlignedBy::Nothing)
    Required = std::max(Required, Declared.Align);

  MicrosoftField M;
  M.Size = Natural.Size;
  M.Width = F.BitWidth;
  const Elements Run = elementsOf(F.Ty);
  if (const RecordId Id = Run.record()) {
    const Record &Class = Engine.record(Id);
    const BaseSummary &Nested = Engine.layout(Id).AsBase;
    Required = std::max(Required, Nested.RequiredAlign);
    M.EndsWithZeroSized = Nested.EndsWithZeroSized;
    if (Nested.LargestEmpty && !R.isUnion())
      M.Contents = {Id, Run.Count};
    M.MayOverlap = F.NoUniqueAddress && !Run.IsArray;
    M.TakesNoRoom =
        M.MayOverlap && Class.isEmptyClass() && Class.Fields.empty();
  }
  if (!F.BitWidth)
    RequiredAlign = std::max(RequiredAlign, Required);

  M.Align = F.Packed ? ByteBits : Bases.capped(Natural.Align);
  if (M.Align < Natural.Align)
    M.Why = F.Packed || R.Attributes.Packed ? PlacementRule::Packed
                                            : PlacementRule::PackCeiling;
  if (Required > M.Align) {
    M.Align = Required;
    M.Why = PlacementRule::ExplicitAlign;
  }
  return M;
}

Placement MicrosoftPlacer::placeWhole(Cursor &At,
                                      const MicrosoftField &M) const {
  Placement Where{0, M.TakesNoRoom ? 0 : M.Size, At.nextBit(), M.Align, M.Why};
  if (R.isUnion())
    Where.Why = PlacementRule::UnionMember;
  else if (M.TakesNoRoom)
    Where.Why = PlacementRule::EmptyOverlaps;
  else
    Where.Offset = alignTo(At.DataEnd, M.Align);

  if (M.Contents.Class) {
    while (clashes(At, M.Contents, Where.Offset, Engine)) {
      // Only a class with bases gives up on the offsets before its data ends.
      const bool Skips = !Where.Offset && At.DataEnd && !R.bases().empty();
      Where.Offset =
          Skips ? alignTo(At.DataEnd, M.Align) : Where.Offset + M.Align;
      Where.Why = PlacementRule::EmptyClash;
    }
    rememberEmpties(At, M.Contents, Where.Offset,
                    M.MayOverlap ? UINT64_MAX : LargestEmpty, Engine);
  }

  At.FreeBits = At.OpenUnit = 0;
  At.Align = std::max(At.Align, M.Align);
  At.EndsWithZeroSized = M.EndsWithZeroSized.value_or(At.EndsWithZeroSized);
  At.End = std::max(At.End, Where.Offset + M.Size);
  if (!M.TakesNoRoom)
    At.DataEnd = std::max(At.DataEnd, Where.Offset + M.Size);
  return Where;
}

Placement MicrosoftPlacer::placeBits(Cursor &At, const MicrosoftField &M,
                                     uint64_t Width) const {
  const uint64_t From = At.nextBit();
  if (!Width && !At.OpenUnit)
    return {R.isUnion() ? 0 : At.End, 0, From, ByteBits,
            PlacementRule::ZeroWidth};
  if (Width && At.OpenUnit == M.Size && Width <= At.FreeBits) {
    At.FreeBits -= Width;
    return {From, Width, From, M.Align, PlacementRule::SharesUnit};
  }

  At.OpenUnit = Width ? M.Size : 0;
  if (R.isUnion()) {
    At.DataEnd = At.End = std::max(At.End, M.Size);
    return {0, Width, 0, M.Align, PlacementRule::UnionMember};
  }
  const uint64_t Offset = alignTo(At.End, M.Align);
  At.DataEnd = At.End = Offset + At.OpenUnit;
  At.FreeBits = At.OpenUnit - Width;
  At.Align = std::max(At.Align, M.Align);
  return {Offset, Width, From, M.Align,
          Width ? PlacementRule::OpensUnit : PlacementRule::ZeroWidth};
}

Placement MicrosoftPlacer::place(Cursor &At, unsigned Index) const {
  const MicrosoftField &M = Members[Index];
  return M.Width ? placeBits(At, M, std::min(*M.Width, M.Size))
                 : placeWhole(At, M);
}

uint64_t MicrosoftPlacer::sizeAtLeast(const Cursor &, uint64_t DataEnd,
                                      uint64_t Align) const {
  if (!DataEnd)
    return 0;
  if (!R.CXX)
    return alignTo(DataEnd, std::max(Align, R.Attributes.ExplicitAlign));
  Cursor At;
  At.DataEnd = At.End = DataEnd;
  At.Align = Align;
  return size(At);
}

FieldShape MicrosoftPlacer::shape(unsigned Index) const {
  const MicrosoftField &M = Members[Index];
  if (M.Width) {
    // A bit-field that joins an open unit gives the record no alignment, and
    // an attribute can make that differ from the alignment of the unit.
    const bool Plain = *M.Width && M.Why == PlacementRule::TypeAlign &&
                       llvm::none_of(R.Fields, [](const Field &F) {
                         return F.BitWidth && F.Packed;
                       });
    return {std::min(*M.Width, M.Size), 1, Plain ? M.Align : ByteBits,
            llvm::hash_combine(*M.Width, M.Size, M.Align)};
  }
  return {M.TakesNoRoom ? 0 : M.Size, M.TakesNoRoom ? 1 : M.Align, M.Align,
          llvm::hash_combine(M.Align, M.Contents.Class, M.Contents.Count,
                             M.MayOverlap, M.TakesNoRoom)};
}

Layout MicrosoftPlacer::finish(Cursor At, std::vector<Slot> Fields) const {
  Layout Result;
  Result.Slots = std::move(Fields);
  Result.Slots.insert(Result.Slots.begin(), Bases.slots().begin(),
                      Bases.slots().end());
  BaseSummary &AsBase = Result.AsBase = Bases.summary();

  Bases.insertPointers(At, Result.Slots, std::max(RequiredAlign, At.Align));
  At.End = alignTo(At.End, R.CXX ? Bases.capped(At.Align) : At.Align);
  AsBase.NonVirtualSize = At.End;
  AsBase.RequiredAlign = std::max(RequiredAlign, R.Attributes.ExplicitAlign);
  Bases.placeVirtual(At, Result.Slots, AsBase.RequiredAlign);
  AsBase.EndsWithZeroSized = At.EndsWithZeroSized;

  Result.Size = Result.DataSize = At.End;
  Result.Align = Result.PreferredAlign =
      std::max(At.Align, AsBase.RequiredAlign);
  if (AsBase.RequiredAlign)
    Result.Size = alignTo(Result.Size, std::max(Bases.capped(Result.Align),
                                                AsBase.RequiredAlign));
  if (Result.Size == 0) {
    if (!R.CXX || !R.CXX->EmptyBases || !R.CXX->Empty)
      AsBase.LeadsWithZeroSized = AsBase.EndsWithZeroSized = true;
    const uint64_t Least = R.CXX ? ByteBits : 4 * ByteBits;
    Result.Size = AsBase.RequiredAlign >= Least ? Result.Align : Least;
  }
  AsBase.LargestEmpty = R.isEmptyClass() ? Result.Size : LargestEmpty;
  return Result;
}

std::unique_ptr<FieldPlacer> makeMicrosoftPlacer(const Record &R,
                                                 LayoutEngine &Engine) {
  return std::make_unique<MicrosoftPlacer>(R, Engine);
}

} // namespace padlint
