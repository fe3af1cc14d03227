// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rules/ItaniumBitFields.h"
#include "rules/GCCBitFields.h"
#include "rules/TypeLayout.h"

namespace padlint {

/// The alignment of something that may start at any bit.
static constexpr uint64_t AnyBit = 1;

BitField describeBitField(const Field &F, const ItaniumContext &Context) {
  const Target &Platform = Context.Platform;
  const TypeLayout Declared = layOutType(F.Ty, Platform, Context.Engine);
  BitField Bits{F.BitWidth.value_or(0),
                Declared.Size,
                {Declared.Size, Declared.Align},
                F.ExplicitAlign,
                F.Packed || Context.R.isPackedOn(Context.Platform),
                !F.isUnnamed()};
  if (Context.isMsStruct() &&
      (!Platform.GCC || Declared.Source == AlignedBy::Nothing))
    Bits.Unit.Align = Bits.Unit.Size;
  if (Platform.PowerAlignment) {
    const uint64_t IntBits = Platform.scalar(Scalar::Int).Size;
    const bool Narrows = Bits.Unit.Size > IntBits && !Platform.is64Bit() &&
                         Bits.Width <= IntBits;
    if (Narrows && Declared.Source == AlignedBy::Nothing)
      Bits.Unit.Align = IntBits;
    if (Narrows || Bits.Unit.Size < IntBits)
      Bits.Unit.Size = IntBits;
    Bits.Unit.Align = std::max(Bits.Unit.Align, Bits.Unit.Size);
  }
  return Bits;
}

/// Ends the data at the byte that holds bit \p End, leaving the rest free.
static void takeBitsUpTo(Cursor &At, uint64_t End) {
  At.DataEnd = alignTo(End, ByteBits);
  At.FreeBits = At.DataEnd - End;
  At.OpenUnit = 0;
}

/// The alignment after packing and attributes, starting from \p Natural.
static uint64_t adjustAlign(uint64_t Natural, const BitField &Bits,
                            bool PackedApplies, const ItaniumContext &Context) {
  const uint64_t Unpacked = std::max(Natural, Bits.ExplicitAlign);
  if (Bits.Width == 0)
    return Unpacked;
  // With both a pragma and `packed`, the pragma decides.
  if (Context.Ceiling)
    return Context.capped(Unpacked);
  return PackedApplies ? std::max(AnyBit, Bits.ExplicitAlign) : Unpacked;
}

static void raiseRecordAlign(Cursor &At, uint64_t Align, const BitField &Bits,
                             const ItaniumContext &Context) {
  if (Context.Platform.PowerAlignment && Bits.Width == 0)
    Align = Bits.Packed ? AnyBit : Context.capped(Align);
  Context.raiseAlign(At, Align, Align);
}

static Placement placeWiderThanType(Cursor &At, const BitField &Bits,
                                    const ItaniumContext &Context) {
  const Target &Platform = Context.Platform;
  const uint64_t Widest =
      std::min(Bits.Width, Platform.BitFields.WidestContainer);
  uint64_t Align = ByteBits;
  for (const Scalar Container : {Scalar::Short, Scalar::Int, Scalar::Long,
                                 Scalar::LongLong, Scalar::Int128})
    if (Platform.scalar(Container).Size <= Widest)
      Align = Platform.scalar(Container).Align;

  Placement Result{0, Bits.Width, At.nextBit(), Align,
                   PlacementRule::WiderThanType};
  if (Context.R.isUnion()) {
    At.DataEnd = std::max(At.DataEnd, alignTo(Bits.Width, ByteBits));
  } else {
    Result.Offset = alignTo(At.DataEnd, Align);
    takeBitsUpTo(At, Result.Offset + Bits.Width);
  }
  Context.raiseAlign(At, Align, Align);
  return Result;
}

/// ms_struct: a bit-field takes a whole unit, which only its like may share.
static Placement placeInUnit(Cursor &At, const BitField &Bits,
                             const ItaniumContext &Context) {
  if (Context.R.isUnion()) {
    At.DataEnd = std::max(At.DataEnd, Bits.Width ? Bits.Unit.Size : ByteBits);
    return {0, Bits.Width, 0, AnyBit, PlacementRule::UnionMember};
  }

  const bool Ignored =
      !Bits.Width && !At.OpenUnit && !Context.Platform.PowerAlignment;
  const uint64_t Align = adjustAlign(Ignored ? AnyBit : Bits.Unit.Align, Bits,
                                     /*PackedApplies=*/false, Context);
  raiseRecordAlign(At, Align, Bits, Context);

  const uint64_t From = At.nextBit();
  const bool Fits =
      At.OpenUnit == Bits.DeclaredSize && Bits.Width <= At.FreeBits;
  if (Bits.Width == 0) {
    const uint64_t Offset = alignTo(Fits ? From : At.DataEnd, Align);
    takeBitsUpTo(At, Offset);
    return {Offset, 0, From, Align, PlacementRule::ZeroWidth};
  }
  At.OpenUnit = Bits.Unit.Size;
  if (Fits) {
    At.FreeBits -= Bits.Width;
    return {From, Bits.Width, From, Align, PlacementRule::SharesUnit};
  }
  const uint64_t Offset = alignTo(At.DataEnd, Align);
  At.DataEnd = Offset + Bits.Unit.Size;
  At.FreeBits = Bits.Unit.Size - Bits.Width;
  return {Offset, Bits.Width, From, Align, PlacementRule::OpensUnit};
}

static uint64_t naturalAlign(uint64_t From, const BitField &Bits,
                             const ItaniumContext &Context) {
  const BitFieldDialect &Dialect = Context.Platform.BitFields;
  if (Dialect.UsesTypeAlign)
    return Bits.Unit.Align;
  const bool Leading = From == 0 && !Context.R.isUnion();
  if (Bits.Width || !Dialect.UnnamedRaisesAlign ||
      (Leading && !Dialect.LeadingZeroWidthAligns))
    return AnyBit;
  return std::max(Bits.Unit.Align, Dialect.ZeroWidthBoundary);
}

/// System V: a bit-field takes the next free bit unless it would straddle.
static Placement placeAtNextBit(Cursor &At, const BitField &Bits,
                                const ItaniumContext &Context) {
  const BitFieldDialect &Dialect = Context.Platform.BitFields;
  const uint64_t From = Context.R.isUnion() ? 0 : At.nextBit();
  const uint64_t Align = adjustAlign(naturalAlign(From, Bits, Context), Bits,
                                     Bits.Packed, Context);
  if (Bits.Named || Dialect.UnnamedRaisesAlign)
    raiseRecordAlign(At, Align, Bits, Context);
  if (Context.R.isUnion()) {
    At.DataEnd = std::max(At.DataEnd, alignTo(Bits.Width, ByteBits));
    return {0, Bits.Width, 0, Align, PlacementRule::UnionMember};
  }

  Placement Result{From, Bits.Width, From, AnyBit, PlacementRule::NextBit};
  auto MoveTo = [&](uint64_t Boundary, PlacementRule Why) {
    Result = {alignTo(From, Boundary), Bits.Width, From, Boundary, Why};
  };
  if (Bits.Width == 0)
    MoveTo(Align, PlacementRule::ZeroWidth);
  else if (!Context.Ceiling && (From % Align) + Bits.Width > Bits.Unit.Size)
    MoveTo(Align, PlacementRule::WouldStraddle);
  else if (Bits.ExplicitAlign && Dialect.UsesExplicitAlign &&
           Context.capped(Bits.ExplicitAlign) == Bits.ExplicitAlign)
    MoveTo(Bits.ExplicitAlign, PlacementRule::ExplicitAlign);
  takeBitsUpTo(At, Result.Offset + Bits.Width);
  return Result;
}

Placement placeBitField(Cursor &At, const BitField &Bits,
                        const ItaniumContext &Context) {
  // AIX has no rule of its own for these: they run on like any other.
  if (Bits.Width > Bits.Unit.Size && !Context.Platform.PowerAlignment)
    return placeWiderThanType(At, Bits, Context);
  if (Context.Platform.GCC)
    return placeBitFieldAsGCC(At, Bits, Context);
  if (Context.isMsStruct())
    return placeInUnit(At, Bits, Context);
  return placeAtNextBit(At, Bits, Context);
}

} // namespace padlint
