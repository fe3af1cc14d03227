// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "advice/Revision.h"

#include "describe/Entries.h"
#include "model/Encoding.h"

namespace padlint {

Revision::Revision(const Record &Before, const Record &After) {
  std::map<StringRef, const Field *> Old;
  for (const Field &F : Before.Fields)
    Old.emplace(F.Name, &F);
  const Field *Previous = nullptr;
  bool Moves = false;
  for (const Field &F : After.Fields) {
    const auto Kept = Old.extract(F.Name);
    Ranks.emplace(F.Name, Ranks.size());
    Moves |= !Kept || Kept.mapped() < std::exchange(Previous, Kept.mapped());
    if (!Kept || stableHash(F) != stableHash(*Kept.mapped()))
      Fields.emplace(F.Name, F);
  }
  for (const StringRef Gone : llvm::make_first_range(Old))
    Fields.emplace(Gone, std::nullopt);
  if (!Moves)
    Ranks.clear();
}

Revision::Revision(const Reordering &Plan, size_t Column,
                   const Program &Source) {
  for (const unsigned Index : Plan.FieldOrders[Column])
    Ranks.emplace(Source.record(Plan.Records[Column]).Fields[Index].Name,
                  Ranks.size());
}

void Revision::combine(const Revision &Other) {
  Fields.insert(Other.Fields.begin(), Other.Fields.end());
  if (Ranks.empty())
    Ranks = Other.Ranks;
}

void Revision::applyTo(Record &R) const {
  for (const auto &[Name, Changed] : Fields) {
    const auto Old = std::ranges::find(R.Fields, Name, &Field::Name);
    // A view of an Objective-C class may lack an ivar, which is then not new.
    if (Old == R.Fields.end() && Changed && !R.ObjC)
      R.Fields.push_back(*Changed);
    else if (Old != R.Fields.end() && Changed)
      *Old = *Changed;
    else if (Old != R.Fields.end())
      R.Fields.erase(Old);
  }
  if (Ranks.empty())
    return;
  std::ranges::stable_sort(R.Fields, {}, [&](const Field &F) {
    const auto Rank = Ranks.find(F.Name);
    return Rank == Ranks.end() ? SIZE_MAX : Rank->second;
  });
  // The order has the compiler's sorting in it already.
  for (Field &F : R.Fields)
    if (F.isSynthesized())
      F.ObjC->Origin = IvarOrigin::Implementation;
}

Program copyWithParts(ArrayRef<RecordId> Roots, const Program &Source) {
  Program Copy;
  Copy.Targets = Source.Targets;
  SmallVector<RecordId> Pending(Roots);
  // Another file may have a better view of a superclass.
  if (llvm::any_of(Roots, [&](RecordId Id) { return Source.record(Id).ObjC; }))
    for (const auto &[Id, R] : Source.Records)
      if (R.ObjC)
        Pending.push_back(Id);
  while (!Pending.empty())
    if (const RecordId Id = Pending.pop_back_val();
        Copy.Records.try_emplace(Id, Source.record(Id)).second)
      llvm::append_range(Pending, Source.record(Id).parts());
  return Copy;
}

Arrangement arrangeRevised(RecordId Id, const Revision &Change,
                           const Program &Source, const Settings &Config) {
  Record Changed = Source.record(Id);
  Change.applyTo(Changed);
  SmallVector<RecordId> Roots = Changed.parts();
  Roots.push_back(Id);
  Program Scratch = copyWithParts(Roots, Source);
  Scratch.Records[Id] = std::move(Changed);
  RuntimeLayouts Layouts(Scratch, Config.SuperclassSizes);
  return EntryBuilder(Scratch, Layouts, Config.Heap).arrange(Id);
}

} // namespace padlint
