// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rules/GCCBitFields.h"

namespace padlint {

static bool isMultiple(uint64_t Offset, uint64_t Align) {
  return Offset % Align == 0;
}

/// GCC makes an ordinary field of one that has the width of an integer and
/// happens to start where that integer could. Returns its alignment, or 0.
static uint64_t alignAsInteger(uint64_t From, const BitField &Bits,
                               const Target &Platform) {
  for (const Scalar Kind : {Scalar::Char, Scalar::Short, Scalar::Int,
                            Scalar::Long, Scalar::LongLong, Scalar::Int128}) {
    const Extent &Integer = Platform.scalar(Kind);
    if (Integer.Size == Bits.Width &&
        (Kind != Scalar::Int128 || Platform.is64Bit()))
      return isMultiple(From, Integer.Align) &&
                     (!Bits.Packed || Integer.Align == ByteBits)
                 ? Integer.Align
                 : 0;
  }
  return 0;
}

/// The alignment that the field has by itself, as against that of its type.
static uint64_t ownAlign(uint64_t From, const BitField &Bits,
                         const ItaniumContext &Context) {
  return Context.capped(
      std::max({uint64_t{1}, Bits.ExplicitAlign,
                alignAsInteger(From, Bits, Context.Platform)}));
}

static Placement occupy(Cursor &At, Placement Where,
                        const ItaniumContext &Context) {
  if (Context.R.isUnion()) {
    At.DataEnd = std::max(At.DataEnd, alignTo(Where.Size, ByteBits));
    return {0, Where.Size, 0, Where.Align, PlacementRule::UnionMember};
  }
  At.DataEnd = alignTo(Where.Offset + Where.Size, ByteBits);
  At.FreeBits = At.DataEnd - Where.Offset - Where.Size;
  At.OpenUnit = 0;
  return Where;
}

/// Only -fpack-struct caps this, and no pragma or attribute.
static Placement placeZeroWidth(Cursor &At, const BitField &Bits,
                                const ItaniumContext &Context) {
  const BitFieldDialect &Dialect = Context.Platform.BitFields;
  uint64_t Align = Dialect.UsesTypeAlign
                       ? Bits.Unit.Align
                       : std::max(Dialect.ZeroWidthBoundary, ByteBits);
  if (const uint64_t Ceiling = Context.Platform.DefaultPack)
    Align = std::min(Align, Ceiling);
  if (Dialect.UnnamedRaisesAlign)
    Context.raiseAlign(At, Align, Align);
  return occupy(At,
                {alignTo(At.nextBit(), Align), 0, At.nextBit(), Align,
                 PlacementRule::ZeroWidth},
                Context);
}

static Placement placeAsSystemV(Cursor &At, const BitField &Bits,
                                const ItaniumContext &Context) {
  const BitFieldDialect &Dialect = Context.Platform.BitFields;
  const uint64_t From = Context.R.isUnion() ? 0 : At.nextBit();
  const uint64_t Own = ownAlign(From, Bits, Context);
  Placement Where{alignTo(From, Own), Bits.Width, From, Own,
                  isMultiple(From, Own) ? PlacementRule::NextBit
                                        : PlacementRule::ExplicitAlign};

  const auto [UnitSize, UnitAlign] = Bits.Unit;
  const bool IsBound = Dialect.UsesTypeAlign && !Bits.Packed &&
                       !Context.Ceiling &&
                       !alignAsInteger(From, Bits, Context.Platform);
  if (IsBound && llvm::divideCeil((Where.Offset % UnitAlign) + Bits.Width,
                                  UnitAlign) > UnitSize / UnitAlign)
    Where = {alignTo(Where.Offset, UnitAlign), Bits.Width, From, UnitAlign,
             PlacementRule::WouldStraddle};

  if (Bits.Named || Dialect.UnnamedRaisesAlign) {
    const bool CountsType =
        Dialect.UsesTypeAlign && (Context.Ceiling || !Bits.Packed);
    const uint64_t Align =
        std::max(Own, CountsType ? Context.capped(UnitAlign) : 1);
    Context.raiseAlign(At, Align, Align);
  }
  return occupy(At, Where, Context);
}

/// ms_struct. Units of one size follow each other with no regard to alignment.
static Placement placeAsMicrosoft(Cursor &At, const BitField &Bits,
                                  const ItaniumContext &Context) {
  const uint64_t From = Context.R.isUnion() ? 0 : At.nextBit();
  const uint64_t Own = ownAlign(From, Bits, Context);
  const uint64_t OfType = Context.capped(Bits.Unit.Align);
  if (Bits.Width ? !Bits.Packed : At.OpenUnit != 0)
    Context.raiseAlign(At, std::max(Own, OfType), std::max(Own, OfType));
  if (Context.R.isUnion())
    return occupy(At, {0, Bits.Width, 0, Own}, Context);

  const bool Continues = At.OpenUnit == Bits.Unit.Size;
  if (Continues && Bits.Width && Bits.Width <= At.FreeBits) {
    At.FreeBits -= Bits.Width;
    return {From, Bits.Width, From, 1, PlacementRule::SharesUnit};
  }
  uint64_t Align = isMultiple(From, Own) ? 1 : Own;
  if (!Continues && !Bits.Packed && (Bits.Width || At.OpenUnit))
    Align = std::max(Align, OfType);
  const uint64_t Offset = alignTo(At.DataEnd, Align);
  At.OpenUnit = Bits.Width ? Bits.Unit.Size : 0;
  At.DataEnd = Offset + At.OpenUnit;
  At.FreeBits = At.OpenUnit - Bits.Width;
  return {Offset, Bits.Width, From, Align,
          Bits.Width ? PlacementRule::OpensUnit : PlacementRule::ZeroWidth};
}

Placement placeBitFieldAsGCC(Cursor &At, const BitField &Bits,
                             const ItaniumContext &Context) {
  if (Context.isMsStruct())
    return placeAsMicrosoft(At, Bits, Context);
  return Bits.Width ? placeAsSystemV(At, Bits, Context)
                    : placeZeroWidth(At, Bits, Context);
}

} // namespace padlint
