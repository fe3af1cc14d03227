// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "census/Tallies.h"
#include "describe/Entries.h"

namespace padlint {

Row &Tallies::rowOf(RecordId Id) {
  const Record &R = Source.record(Id);
  const auto [Entry, IsNew] = Rows.try_emplace(tallyKeyOf(R));
  if (Tally &Sums = Entry->second.Sums; IsNew) {
    Sums.Name = R.Name;
    Sums.Where = R.Where;
    Sums.Size = Sizes.sizeOf(Id);
    Sums.IsLowerBound = !Sizes.unseenClass(Id).empty();
  }
  return Entry->second;
}

static void note(Storage Where, Tally &Into) {
  if (!llvm::is_contained(Into.Stored, Where))
    Into.Stored.insert(llvm::upper_bound(Into.Stored, Where), Where);
}

void Tallies::addStorage(const Type &Ty, Storage Where) {
  for (const auto &[Id, Found] : Parts.within(Ty))
    if (Found.Outermost)
      note(Where, rowOf(Id).Sums);
}

void Tallies::addMembersOf(RecordId Id) {
  rowOf(Id);
  for (const auto &[Part, Count] : Parts.partsOf(Id))
    addStorage({Type::Record, Part, 0, {}}, Storage::Member);
}

uint64_t Tallies::paddingOf(RecordId Id) {
  const auto [Known, IsNew] = PaddingBits.try_emplace(Id);
  if (IsNew)
    Known->second = EntryBuilder(Source, Sizes.layouts(), Pool.kind())
                        .describe(Id)
                        .PaddingBits;
  return Known->second;
}

void Tallies::addObjects(RecordId Id, uint64_t Count, const Holding &Held) {
  Row &Entry = rowOf(Id);
  Tally &Sums = Entry.Sums;
  Sums.Size = Sizes.sizeOf(Id);
  const uint64_t Bytes = Count * Sums.Size;
  (Held.Variable ? Sums.StaticCount : Sums.Count) += Count;
  Sums.Bytes += Bytes;
  Sums.Footprint += Bytes;
  Sums.Padding += Count * paddingOf(Id) / ByteBits;
  if (Held.Variable) {
    Sums.RAM += Held.Variable->NeedsRAM ? Bytes : 0;
    Sums.Flash += Held.Variable->NeedsFlash ? Bytes : 0;
  }
  Origins[{&Entry, Held.Variable != nullptr, Held.Where, Held.Holder}] += Count;
  if (Entry.Holdings.empty() || Entry.Holdings.back() != &Held)
    Entry.Holdings.push_back(&Held);
}

void Tallies::addOther(const Holding &Held) {
  const std::string &Name = Held.Contents.front().TypeName;
  const auto [Entry, IsNew] =
      Others.try_emplace({Name, Held.Where, Held.Holder});
  if (IsNew)
    Entry->second = {
        {Held.Where.File, Held.Where.Line, Held.Function}, Name, Held.Holder};
  Entry->second.Bytes += Held.Extent.Bytes;
}

void Tallies::add(const Holding &Held) {
  // What no reported record fills goes to the first one of the block.
  RecordId First = 0;
  bool IsHead = false;
  uint64_t Filled = 0;
  for (const SizeTerm &Term : Held.Contents) {
    for (const auto &[Id, Found] :
         Term.Count ? Parts.within(Term.Ty) : Inventory()) {
      if (Found.Count)
        addObjects(Id, Found.Count * Term.Count, Held);
      Filled += Found.Outermost * Term.Count * Sizes.sizeOf(Id);
      if (Found.Outermost && !First) {
        First = Id;
        IsHead = Id == Term.Ty.Value && Term.Count == Held.Extent.Count &&
                 Found.Count == 1;
      }
    }
  }
  if (Held.Variable || Held.Contents.empty())
    return;
  if (!First) {
    addOther(Held);
    return;
  }
  // With `offsetof`, or a union in between, records fill more than there is.
  Filled = IsHead ? Filled : std::min(Filled, Held.Extent.Bytes);
  const uint64_t Footprint = footprintOf(Held, Pool, Sizes);
  Tally &Sums = rowOf(First).Sums;
  note(Storage::Heap, Sums);
  Sums.Footprint += Footprint - Filled;
  Sums.Rounding += Footprint - Held.Extent.Bytes;
  if (!IsHead || Held.IsInPool)
    return;
  if (!Source.record(First).ObjC)
    Sums.Bytes += Held.Extent.Bytes - Filled;
  if (Source.record(First).ObjC ||
      Held.Extent.Bytes == Held.Extent.Count * Sums.Size)
    Sums.LoneCount += Held.Extent.Count;
}

std::map<TallyKey, Row> Tallies::takeRows() {
  for (const auto &[Key, Count] : Origins) {
    const auto &[Entry, IsStatic, Where, Holder] = Key;
    if (!Where.File.empty())
      (IsStatic ? Entry->Sums.Variables : Entry->Sums.Sites)
          .push_back({Where.File, Where.Line, Holder.str(), Count});
  }
  for (Row &Entry : llvm::make_second_range(Rows))
    for (std::vector<ObjectSource> *List :
         {&Entry.Sums.Sites, &Entry.Sums.Variables})
      std::ranges::stable_sort(*List, std::greater(), &ObjectSource::Count);
  return std::move(Rows);
}

std::vector<OtherType> Tallies::takeOthers() {
  std::vector<OtherType> Sorted;
  llvm::append_range(Sorted, llvm::make_second_range(Others));
  std::ranges::stable_sort(Sorted, std::greater(), &OtherType::Bytes);
  return Sorted;
}

} // namespace padlint
