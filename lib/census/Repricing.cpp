// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "census/Repricing.h"

#include <cmath>

namespace padlint {

static uint64_t footprintOf(const Blocks &Live, const Heap &Pool) {
  if (!Live.AreMixed)
    return Live.Count * Pool.footprint(Live.meanSize());
  // Sizes are taken to be spread evenly over one step of the allocator.
  constexpr uint64_t Spread = 16;
  const uint64_t First =
      Live.meanSize() - std::min(Live.meanSize(), Spread / 2);
  uint64_t Added = 0;
  for (uint64_t Size = First; Size < First + Spread; ++Size)
    Added += Pool.footprint(Size) - Size;
  // Size classes have the allocator's rounding in them already.
  return Live.Bytes + (Live.Rounding ? 0 : Added * Live.Count / Spread);
}

static Heap heapFor(const Holding &Held, const Heap &Pool, Sizer &Sizes) {
  return Held.head() ? Pool.alignedTo(Sizes.blockAlignOf(Held.head())) : Pool;
}

uint64_t footprintOf(const Holding &Held, const Heap &Pool, Sizer &Sizes) {
  return Held.isOnHeap() ? footprintOf(Held.Extent, heapFor(Held, Pool, Sizes))
                         : Held.Extent.Bytes;
}

static void addFields(RecordId Id, const LayoutEngine &Engine,
                      SmallVectorImpl<const Field *> &Into) {
  for (const Base &Parent : Engine.record(Id).bases())
    addFields(Parent.Id, Engine, Into);
  llvm::append_range(Into, llvm::make_pointer_range(Engine.record(Id).Fields));
}

/// The links and the hash are scalars. The element is in raw storage or in a
/// union, or else it comes last.
uint64_t elementSizeOf(RecordId Node, Sizer &Sizes) {
  const LayoutEngine &Engine = Sizes.layouts().engine();
  SmallVector<const Field *> Fields;
  addFields(Node, Engine, Fields);
  const auto *Stored = llvm::find_if(
      Fields, [](const Field *F) { return F->Ty.Core == Type::Record; });
  return Fields.empty()
             ? 0
             : Sizes.sizeOf(
                   (Stored == Fields.end() ? Fields.back() : *Stored)->Ty,
                   Engine.record(Node).TargetId);
}

/// A profile does not say which container has a node, so all are taken to be as
/// long as the mean. A vector doubles its capacity as it grows.
static double footprintPerElement(const Flattening &Flat, uint64_t ElementSize,
                                  const Heap &Pool) {
  auto Vectors = [&](uint64_t Count, uint64_t Length) {
    return Length ? Count * Pool.footprint(llvm::bit_ceil(Length) * ElementSize)
                  : 0;
  };
  const uint64_t Length = Flat.Elements / Flat.Containers;
  const uint64_t Longer = Flat.Elements % Flat.Containers;
  return static_cast<double>(Vectors(Longer, Length + 1) +
                             Vectors(Flat.Containers - Longer, Length)) /
         static_cast<double>(Flat.Elements);
}

void Scenario::combine(const Scenario &Later) {
  for (const auto &[Key, Change] : Later.Revisions)
    Revisions[Key].combine(Change);
  Pooled.insert(Later.Pooled.begin(), Later.Pooled.end());
  Flattened.insert(Later.Flattened.begin(), Later.Flattened.end());
  if (!OtherHeap)
    OtherHeap = Later.OtherHeap;
}

static void fillWithElements(const RawStorage &Raw, Record &R) {
  R.Attributes = {};
  if (R.CXX)
    R.CXX->Bases.clear();
  R.Fields.assign(1, Field());
  R.Fields.front().Ty = {
      Type::Record, Raw.Element, 0, {{TypeLayer::Array, Raw.Count}}};
}

/// The records of \p Holdings, under their old identities, as they would be
/// written.
Program Repricer::revised(ArrayRef<const Holding *> Holdings,
                          const Scenario &Changes) const {
  Program After;
  After.Targets = Source.Targets;
  SmallVector<RecordId> Pending;
  for (const Holding *Each : Holdings)
    for (const SizeTerm &Term : Each->Contents)
      if (Term.Ty.Core == Type::Record)
        Pending.push_back(Term.Ty.Value);
  while (!Pending.empty()) {
    const RecordId Id = Pending.pop_back_val();
    const auto [Entry, IsNew] =
        After.Records.try_emplace(Id, Source.record(Id));
    if (!IsNew)
      continue;
    Record &R = Entry->second;
    if (const auto Raw = Source.Buffers.find(Id); Raw != Source.Buffers.end())
      fillWithElements(Raw->second, R);
    else if (const auto Change = Changes.Revisions.find(tallyKeyOf(R));
             Change != Changes.Revisions.end())
      Change->second.applyTo(R);
    llvm::append_range(Pending, R.parts());
    llvm::append_range(Pending, llvm::make_first_range(Parts.partsOf(Id)));
  }
  return After;
}

std::vector<uint64_t> Repricer::price(ArrayRef<const Holding *> Holdings,
                                      const Scenario &Changes) const {
  const Program After = revised(Holdings, Changes);
  Sizer NewSizes(After, SuperclassSizes);
  const Heap &NewPool = Changes.OtherHeap ? *Changes.OtherHeap : Pool;

  auto Price = [&](const Holding &Held) -> uint64_t {
    if (const auto Found = Changes.Flattened.find(&Held);
        Found != Changes.Flattened.end())
      return Found->second.Elements
                 ? std::llround(
                       static_cast<double>(Held.Extent.Count) *
                       footprintPerElement(Found->second,
                                           elementSizeOf(Held.head(), NewSizes),
                                           NewPool))
                 : 0;
    int64_t Less = 0;
    for (const SizeTerm &Term : Held.Contents)
      Less += Term.Count * (Sizes.sizeOf(Term, Held.TargetId) -
                            NewSizes.sizeOf(Term, Held.TargetId));
    Blocks Changed{Held.Extent.Count, Held.Extent.Bytes, Held.Extent.Rounding,
                   Held.Extent.AreMixed};
    Changed.Bytes -= std::min<int64_t>(Less, Changed.Bytes);
    if (!Held.isOnHeap())
      return Changed.Bytes;
    // A free slot of a pool holds the link to the next.
    if (Changes.Pooled.contains(&Held))
      return std::max(Changed.Bytes,
                      Changed.Count *
                          Source.Targets.at(Held.TargetId).pointer().Size /
                          ByteBits);
    return footprintOf(Changed, heapFor(Held, NewPool, NewSizes));
  };
  std::vector<uint64_t> Footprints;
  for (const Holding *Each : Holdings)
    Footprints.push_back(Price(*Each));
  return Footprints;
}

} // namespace padlint
