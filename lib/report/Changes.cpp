// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "report/Changes.h"
#include "llvm/ADT/StringMap.h"

namespace padlint {

static llvm::StringMap<const Member *> byName(const Entry &E) {
  llvm::StringMap<const Member *> Members;
  for (const Member &M : E.Members)
    Members[M.Name] = &M;
  return Members;
}

static std::vector<std::string> findCauses(const Entry &Old, const Entry &New) {
  const llvm::StringMap<const Member *> Before = byName(Old);
  const llvm::StringMap<const Member *> After = byName(New);
  std::vector<std::string> Causes;
  std::vector<const Member *> Kept;
  for (const Member &M : New.Members) {
    const Member *Was = Before.lookup(M.Name);
    if (!Was) {
      Causes.push_back(
          formatv("added '{0}' ({1})", M.Name, describeBits(M.SizeBits)));
      continue;
    }
    Kept.push_back(Was);
    if (Was->SizeBits != M.SizeBits)
      Causes.push_back(formatv("'{0}' went from {1} to {2}", M.Name,
                               describeBits(Was->SizeBits),
                               describeBits(M.SizeBits)));
  }
  for (const Member &M : Old.Members)
    if (!After.contains(M.Name))
      Causes.push_back(
          formatv("removed '{0}' ({1})", M.Name, describeBits(M.SizeBits)));

  if (const auto Moved = std::ranges::is_sorted_until(Kept);
      Moved != Kept.end())
    Causes.push_back(formatv("'{0}' now follows '{1}'", (*Moved)->Name,
                             (*std::prev(Moved))->Name));
  if (Causes.empty() && Old.Align != New.Align)
    Causes.push_back(
        formatv("the alignment went from {0} to {1}", Old.Align, New.Align));
  if (!Causes.empty())
    return Causes;
  for (const Member *Was : Kept)
    if (const uint64_t Now = After.lookup(Was->Name)->OffsetBits;
        Now != Was->OffsetBits)
      return {formatv("'{0}' moved from offset {1} to {2}", Was->Name,
                      Was->OffsetBits / ByteBits, Now / ByteBits)};
  return {};
}

static Change describeChange(const Entry &Old, const Entry &New) {
  // Footprints under two allocators cannot be compared.
  const HeapCost &Before =
      Old.Heap.Allocator == New.Heap.Allocator ? Old.Heap : New.Heap;
  return {New.Name,
          New.Where,
          New.Triple,
          New.Heap.Allocator,
          {Old.Size, New.Size},
          {Old.Bucket16, New.Bucket16},
          {Before.Footprint, New.Heap.Footprint},
          findCauses(Old, New)};
}

static CensusChanges compareCensuses(const Census &Old, const Census &New) {
  CensusChanges Result{
      {Old.PeakBytes, New.PeakBytes},
      {Old.PeakFootprint + Old.RAM, New.PeakFootprint + New.RAM},
      {}};
  // By name alone, since a record may have moved.
  std::map<StringRef, TallyChange> ByName;
  auto Add = [&](const Census &From, uint64_t SizeChange::*Side) {
    for (const Tally &Each : From.Records) {
      TallyChange &Sum = ByName[Each.Name];
      Sum.Name = Each.Name;
      Sum.Where = Each.Where;
      Sum.Count.*Side += Each.Count + Each.StaticCount;
      Sum.Footprint.*Side += Each.Footprint;
    }
  };
  Add(Old, &SizeChange::Old);
  Add(New, &SizeChange::New);
  llvm::copy_if(
      llvm::make_second_range(ByName), std::back_inserter(Result.Records),
      [](const TallyChange &Each) { return Each.Footprint.changed(); });
  std::ranges::stable_sort(
      Result.Records, std::greater(), [](const TallyChange &Each) {
        return static_cast<int64_t>(Each.Footprint.New - Each.Footprint.Old);
      });
  return Result;
}

Changes findChanges(const Report &Old, const Report &New) {
  std::map<std::pair<StringRef, StringRef>, std::vector<const Entry *>>
      Unpaired;
  for (const Entry &E : Old.Records)
    Unpaired[{E.Name, E.Triple}].push_back(&E);
  std::vector<const Entry *> Pending;
  for (const Entry &E : New.Records)
    Pending.push_back(&E);

  Changes Result;
  if (Old.Counted && New.Counted)
    Result.Counted = compareCensuses(*Old.Counted, *New.Counted);
  auto Pair = [&](auto Accepts) {
    llvm::erase_if(Pending, [&](const Entry *Now) {
      std::vector<const Entry *> &Candidates =
          Unpaired[{Now->Name, Now->Triple}];
      const auto Was = llvm::find_if(
          Candidates, [&](const Entry *E) { return Accepts(*E, *Now); });
      if (Was == Candidates.end())
        return false;
      if ((*Was)->Size != Now->Size)
        Result.Resized.push_back(describeChange(**Was, *Now));
      Candidates.erase(Was);
      return true;
    });
  };
  Pair([](const Entry &A, const Entry &B) {
    return A.Where.File == B.Where.File && A.Size == B.Size &&
           A.Members == B.Members;
  });
  Pair([](const Entry &A, const Entry &B) {
    return A.Where.File == B.Where.File;
  });
  // A record that moved to another file still shares a field with its past.
  Pair([](const Entry &A, const Entry &B) {
    const llvm::StringMap<const Member *> Names = byName(A);
    return !A.Name.starts_with('(') &&
           llvm::any_of(B.Members, [&](const Member &M) {
             return Names.contains(M.Name);
           });
  });

  for (const Entry *E : Pending)
    Result.Added.push_back(E->Name);
  for (const auto &Left : llvm::make_second_range(Unpaired))
    for (const Entry *E : Left)
      Result.Removed.push_back(E->Name);
  llvm::stable_sort(Result.Resized, [](const Change &A, const Change &B) {
    return A.Size.New + B.Size.Old > B.Size.New + A.Size.Old;
  });
  return Result;
}

} // namespace padlint
