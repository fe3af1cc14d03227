// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "census/Repricing.h"
#include "llvm/ADT/StringMap.h"

namespace padlint {

uint64_t footprintOf(const Blocks &Live, const Heap &Pool) {
  if (!Live.AreMixed)
    return Live.Count * Pool.footprint(Live.meanSize());
  // Sizes are taken to be spread evenly over one step of the allocator.
  constexpr uint64_t Spread = 16;
  const uint64_t First =
      Live.meanSize() - std::min(Live.meanSize(), Spread / 2);
  uint64_t Added = 0;
  for (uint64_t Size = First; Size < First + Spread; ++Size)
    Added += Pool.footprint(Size) - Size;
  return Live.Bytes + (Added * Live.Count / Spread);
}

void applyOrder(const Reordering &Plan, RecordId Id, const Program &Source,
                Record &R) {
  const size_t Column =
      std::min<size_t>(llvm::find(Plan.Records, Id) - Plan.Records.begin(),
                       Plan.Records.size() - 1);
  llvm::StringMap<unsigned> Ranks;
  for (const unsigned Index : Plan.FieldOrders[Column])
    Ranks.try_emplace(Source.record(Plan.Records[Column]).Fields[Index].Name,
                      Ranks.size());
  std::ranges::stable_sort(
      R.Fields, {}, [&](const Field &F) { return Ranks.lookup(F.Name); });
  // The order has the compiler's sorting in it already.
  for (Field &F : R.Fields)
    if (F.isSynthesized())
      F.ObjC->Origin = IvarOrigin::Implementation;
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
Program Repricer::rewritten(ArrayRef<const Holding *> Holdings,
                            Rewriter Rewrite) const {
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
    else
      Rewrite(Id, R);
    llvm::append_range(Pending, R.parts());
    llvm::append_range(Pending, llvm::make_first_range(Parts.partsOf(Id)));
  }
  return After;
}

Saving Repricer::price(ArrayRef<const Holding *> Holdings,
                       Rewriter Rewrite) const {
  const Program After = rewritten(Holdings, Rewrite);
  Sizer NewSizes(After, SuperclassSizes);
  int64_t OnHeap = 0;
  int64_t Static = 0;
  for (const Holding *Each : Holdings) {
    Blocks Smaller = Each->Extent;
    int64_t Less = 0;
    for (const SizeTerm &Term : Each->Contents)
      Less += Term.Count * (Sizes.sizeOf(Term, Each->TargetId) -
                            NewSizes.sizeOf(Term, Each->TargetId));
    Smaller.Bytes -= std::min<int64_t>(Less, Smaller.Bytes);
    if (Each->Variable)
      Static += Less;
    else
      OnHeap += footprintOf(Each->Extent, Pool) - footprintOf(Smaller, Pool);
  }
  return {static_cast<uint64_t>(std::max<int64_t>(OnHeap, 0)),
          static_cast<uint64_t>(std::max<int64_t>(Static, 0))};
}

} // namespace padlint
