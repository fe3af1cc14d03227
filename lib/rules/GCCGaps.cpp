// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rules/GCCGaps.h"
#include "rules/TypeLayout.h"
#include "llvm/TargetParser/Triple.h"

namespace padlint {

static bool hasBitFields(const Record &R) {
  return llvm::any_of(R.Fields,
                      [](const Field &F) { return F.BitWidth.has_value(); });
}

static bool hasLayer(const Field &F, TypeLayer::Kind Is) {
  return llvm::any_of(F.Ty.Layers,
                      [&](const TypeLayer &Layer) { return Layer.Is == Is; });
}

static bool hasCeiling(const Record &R, const LayoutEngine &Engine) {
  return R.Attributes.PragmaPack || Engine.targetOf(R).DefaultPack;
}

/// i386 aligns an eight-byte scalar less as a field than by itself.
static bool capsFieldAlign(const Target &Platform) {
  return Platform.scalar(Scalar::LongLong).Align == 32 &&
         llvm::Triple(Platform.Triple).getArch() == llvm::Triple::x86;
}

static bool asksForAlignment(const Record &R, const LayoutEngine &Engine) {
  return R.Attributes.ExplicitAlign ||
         llvm::any_of(R.Fields,
                      [](const Field &F) {
                        return F.ExplicitAlign >= 64 ||
                               hasLayer(F, TypeLayer::AlignedTypedef);
                      }) ||
         llvm::any_of(R.parts(), [&](RecordId Part) {
           return asksForAlignment(Engine.record(Part), Engine);
         });
}

/// \p F is a member of \p R that may overlap others.
static StringRef findOverlapGap(const Record &R, const Field &F,
                                LayoutEngine &Engine) {
  const Record &Class = Engine.record(F.Ty.Value);
  if (hasBitFields(R) || hasBitFields(Class))
    return "[[no_unique_address]] beside bit-fields";
  if (F.ExplicitAlign)
    return "[[no_unique_address]] with an alignment";
  const Layout &Nested = Engine.layout(F.Ty.Value);
  const bool IsPacked =
      F.Packed || R.Attributes.Packed || hasCeiling(R, Engine);
  if (IsPacked && Nested.Align > ByteBits)
    return "[[no_unique_address]] under packing";
  if (!Class.isEmptyClass() &&
      (Nested.AsBase.HasVirtualBases ||
       (Nested.AsBase.LargestEmpty && Nested.DataSize < Nested.Size)))
    return "[[no_unique_address]] on a class with empty or virtual bases";
  return {};
}

static StringRef findFieldGap(const Record &R, const Field &F,
                              LayoutEngine &Engine) {
  if (F.BitWidth &&
      *F.BitWidth > layOutType(F.Ty, Engine.targetOf(R), Engine).Size)
    return "a bit-field that is wider than its type";
  // GCC 12 ignores it, and GCC 5 makes the enum larger.
  if (const std::optional<GCCDialect> &GCC = Engine.targetOf(R).GCC;
      GCC && !GCC->AlignsEnums && GCC->Major != 12 &&
      hasLayer(F, TypeLayer::AlignedEnum))
    return "an aligned enum in C";
  // Such a unit can end anywhere, and GCC tests the alignment before it closes
  // it.
  if (R.Attributes.MsStruct && F.ExplicitAlign && !F.BitWidth &&
      llvm::any_of(R.Fields, [&](const Field &Other) {
        return Other.BitWidth && (Other.Packed || R.Attributes.Packed ||
                                  hasLayer(Other, TypeLayer::AlignedTypedef));
      }))
    return "an aligned field beside packed ms_struct bit-fields";
  const Elements Run = elementsOf(F.Ty);
  if (Run.IsArray && hasLayer(F, TypeLayer::Atomic) &&
      capsFieldAlign(Engine.targetOf(R)))
    return "an array of atomics on i386";
  const RecordId Id = Run.record();
  if (!Id)
    return {};
  if (!Run.Count && Engine.layout(Id).AsBase.LargestEmpty)
    return "an array of no empty objects";
  const Record &Class = Engine.record(Id);
  // GCC treats a record that fits a register as it does a scalar.
  if (const Layout &Nested = Engine.layout(Id);
      Nested.Align >= 64 && Nested.Size <= 128 &&
      capsFieldAlign(Engine.targetOf(R)) && !asksForAlignment(Class, Engine))
    return "a small record of atomics or vectors as a field on i386";
  if (R.Attributes.Packed && !Class.Attributes.Packed && Class.CXX &&
      (!Class.CXX->POD || Class.CXX->LosesPODInGCC))
    return "a packed class with a member that is not POD";
  return F.NoUniqueAddress ? findOverlapGap(R, F, Engine) : "";
}

static StringRef findClassGap(const Record &R, const Layout &Placed,
                              LayoutEngine &Engine) {
  if (R.isEmptyClass() && hasBitFields(R))
    return "an empty class with a bit-field";
  if (const RecordId Primary = Placed.AsBase.VirtualPrimary;
      Primary && hasCeiling(R, Engine) &&
      Engine.layout(Primary).Align > Engine.targetOf(R).pointer().Align)
    return "an aligned virtual base under packing";
  if (Placed.AsBase.HasVirtualBases && R.Attributes.MsStruct && hasBitFields(R))
    return "ms_struct bit-fields before a virtual base";
  if (Placed.AsBase.HasVPtr &&
      Placed.AsBase.NonVirtualSize == Engine.targetOf(R).pointer().Size &&
      (llvm::any_of(R.Fields,
                    [](const Field &F) {
                      return F.BitWidth || elementsOf(F.Ty).IsArray;
                    }) ||
       llvm::any_of(R.parts(),
                    [&](RecordId Part) { return !Engine.layout(Part).Size; })))
    return "a polymorphic class whose fields take no room";
  if ((R.Attributes.Packed || hasCeiling(R, Engine)) &&
      llvm::any_of(Placed.Slots, [](const Slot &Part) {
        return Part.Why == PlacementRule::EmptyClash;
      }))
    return "two empty objects of one class under packing";
  return {};
}

StringRef findGCCGap(RecordId Id, LayoutEngine &Engine) {
  const Record &R = Engine.record(Id);
  for (const Field &F : R.Fields)
    if (const StringRef Gap = findFieldGap(R, F, Engine); !Gap.empty())
      return Gap;
  const Layout &Placed = Engine.layout(Id);
  if (R.Attributes.MsStruct && capsFieldAlign(Engine.targetOf(R)))
    return "ms_struct on i386";
  return R.CXX ? findClassGap(R, Placed, Engine) : "";
}

} // namespace padlint
