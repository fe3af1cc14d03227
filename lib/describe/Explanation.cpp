// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "describe/Explanation.h"
#include "describe/Entries.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

using Steps = std::vector<std::string>;

/// "12", or "12 bit 3" between bytes.
static std::string position(uint64_t Bits) {
  if (Bits % ByteBits)
    return formatv("{0} bit {1}", Bits / ByteBits, Bits % ByteBits);
  return std::to_string(Bits / ByteBits);
}

static std::string movement(const Slot &Part) {
  if (Part.From >= Part.Offset)
    return "so it goes at " + position(Part.Offset);
  return formatv("so {0} moves to {1}", position(Part.From),
                 position(Part.Offset));
}

static std::string reasonFor(const Slot &Part) {
  const uint64_t Align = Part.Align / ByteBits;
  switch (Part.Why) {
  case PlacementRule::TypeAlign:
    return formatv("needs alignment {0}", Align);
  case PlacementRule::ExplicitAlign:
    return formatv("has an attribute that asks for alignment {0}", Align);
  case PlacementRule::Packed:
    return "is packed";
  case PlacementRule::PackCeiling:
    return formatv("has its alignment capped at {0} by packing", Align);
  case PlacementRule::PowerAlign:
    return formatv("leads the record, where AIX gives it alignment {0}", Align);
  case PlacementRule::UnionMember:
    return "is a member of a union";
  case PlacementRule::NextBit:
    return "is a bit-field that fits in the next free bits";
  case PlacementRule::WouldStraddle:
    return formatv("would straddle a {0}-byte boundary", Align);
  case PlacementRule::OpensUnit:
    return formatv("opens a bit-field unit of alignment {0}", Align);
  case PlacementRule::SharesUnit:
    return "fits in the open bit-field unit";
  case PlacementRule::ZeroWidth:
    return "has no width and ends the bit-fields before it";
  case PlacementRule::WiderThanType:
    return formatv("is wider than its type and takes alignment {0}", Align);
  case PlacementRule::EmptyOverlaps:
    return "is empty and takes no room";
  case PlacementRule::EmptyClash:
    return "may not share an address with another empty object";
  case PlacementRule::PrimaryBase:
    return "is the primary base and lends its vptr";
  case PlacementRule::SharesVPtr:
    return "holds only a vptr, which it shares";
  case PlacementRule::Hidden:
    return Part.Kind == SlotKind::Superclass ? "is the superclass"
                                             : "is added by the compiler";
  }
  llvm_unreachable("unknown reason");
}

static void explainSlots(const Record &R, const Layout &Compiled,
                         const LayoutEngine &Engine, Steps &Out) {
  bool ToldOfSort = false;
  for (const Slot &Part : Compiled.Slots) {
    const Field *F =
        Part.Kind == SlotKind::Field ? &R.Fields[Part.Subject] : nullptr;
    if (F && F->closesSection()) {
      if (Part.Offset > Part.From)
        Out.push_back("the braces end in a bit-field, " + movement(Part));
      continue;
    }
    if (F && F->isSynthesized() && !std::exchange(ToldOfSort, true))
      Out.emplace_back("synthesized ivars follow, which the compiler sorts by "
                       "size, smallest first");
    Out.push_back(formatv("'{0}' {1}, {2} and ends at {3}",
                          nameOf(Part, R, Engine), reasonFor(Part),
                          movement(Part), position(Part.Offset + Part.Size)));
  }
}

static std::string rounding(uint64_t From, uint64_t To) {
  if (From == To)
    return formatv("{0} needs no rounding", To);
  return formatv("{0} becomes {1}", From, To);
}

static void explainInstance(const Entry &Class, const ObjCResult &ObjC,
                            ObjCRuntime Runtime, Steps &Out) {
  if (ObjC.Slide)
    Out.push_back(formatv(
        "the superclass ends at {0} at run time, later than the compiler could "
        "see, so the runtime slides the ivars by {1}",
        Class.Members.front().SizeBits / ByteBits, ObjC.Slide));
  std::string Rule = formatv("rounds to the pointer size, {0}", Class.WordSize);
  if (Runtime == ObjCRuntime::GCC)
    Rule = formatv("rounds to the alignment, {0}", Class.Align);
  else if (Runtime == ObjCRuntime::GNUstep)
    Rule = "is not rounded by this runtime";
  Out.push_back(formatv("class_getInstanceSize {0}: {1}", Rule,
                        rounding(ObjC.DataSize, Class.Size)));
  if (ObjC.LowerBound)
    Out.push_back(formatv("'{0}' may have ivars that are out of sight, so the "
                          "size is a lower bound",
                          ObjC.Unseen));

  const bool HasHeader =
      Runtime == ObjCRuntime::GCC || Runtime == ObjCRuntime::GNUstep;
  Out.push_back(formatv("+alloc {0}, so it asks for {1}",
                        HasHeader ? "puts a header before the object"
                                  : "has a 16-byte minimum",
                        Class.Heap.Request));
}

/// One step for each hole of \p Described, which names its cause.
static void explainHoles(const Entry &Described, const Record &R,
                         const Layout &Compiled, const LayoutEngine &Engine,
                         Steps &Out) {
  llvm::StringMap<const Slot *> Slots;
  for (const Slot &Part : Compiled.Slots)
    Slots[nameOf(Part, R, Engine)] = &Part;
  for (const Span &Hole : Described.Holes) {
    const auto Next =
        llvm::partition_point(Described.Members, [&](const Member &M) {
          return M.OffsetBits < Hole.endBits();
        });
    std::string Cause = formatv("the size must be a multiple of {0}",
                                R.ObjC ? Described.WordSize
                                       : Compiled.PreferredAlign / ByteBits);
    if (Next != Described.Members.end())
      Cause =
          formatv("'{0}' {1}", Next->Name, reasonFor(*Slots.at(Next->Name)));
    Out.push_back(formatv("{0} of padding at {1}: {2}",
                          describeBits(Hole.SizeBits),
                          position(Hole.OffsetBits), Cause));
  }
}

Steps explain(RecordId Id, const Entry &Described, RuntimeLayouts &Layouts) {
  LayoutEngine &Engine = Layouts.engine();
  const Record &R = Engine.record(Id);
  const Layout &Compiled = Engine.layout(Id);
  Steps Out;
  explainHoles(Described, R, Compiled, Engine, Out);
  if (Described.ObjC)
    for (const Member &M : Described.ObjC->Inherited)
      Out.push_back(formatv("'{0}' is inherited, and lies from {1} to {2}",
                            M.Name, position(M.OffsetBits),
                            position(M.endBits())));
  explainSlots(R, Compiled, Engine, Out);

  uint64_t End = 0;
  for (const Slot &Part : Compiled.Slots)
    End = std::max(End, llvm::divideCeil(Part.Offset + Part.Size, ByteBits));
  if (Described.ObjC)
    explainInstance(Described, *Described.ObjC, Engine.targetOf(R).Runtime,
                    Out);
  else if (!End && Compiled.Size)
    Out.push_back(
        formatv("an object needs an address of its own, so the size is {0}",
                Compiled.Size / ByteBits));
  else
    Out.push_back(formatv("the size is a multiple of the alignment, {0}: {1}",
                          Compiled.PreferredAlign / ByteBits,
                          rounding(End, Compiled.Size / ByteBits)));

  if (Described.isLowerBound()) {
    Out.emplace_back("without the whole size, the heap bucket is unknown");
    if (R.ObjC)
      Out.push_back(formatv("so class_getInstanceSize returns at least {0}, "
                            "and malloc_size at least {1}",
                            Described.Size, Described.Heap.Usable));
    return Out;
  }
  const HeapCost &Heap = Described.Heap;
  Out.push_back(formatv("the 16-byte bucket for {0} is {1}", Heap.Request,
                        Described.Bucket16));
  if (Heap.Allocator != nameOf(Allocator::Bucket16))
    Out.push_back(formatv("{0} gives {1} usable bytes and spends {2}",
                          Heap.Allocator, Heap.Usable, Heap.Footprint));
  if (R.ObjC && Engine.targetOf(R).Runtime <= ObjCRuntime::AppleFragile)
    Out.push_back(
        formatv("so class_getInstanceSize returns {0}, and malloc_size {1}",
                Described.Size, Heap.Usable));
  return Out;
}

} // namespace padlint
