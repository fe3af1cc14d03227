// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "census/Anatomy.h"
#include "rules/TypeLayout.h"

namespace padlint {

SmallVector<std::pair<RecordId, uint64_t>> Anatomy::partsOf(RecordId Id) const {
  if (const auto Raw = Source.Buffers.find(Id); Raw != Source.Buffers.end())
    return {{Raw->second.Element, Raw->second.Count}};
  const Record &R = Source.record(Id);
  SmallVector<std::pair<RecordId, uint64_t>> Parts;
  if (R.superclass())
    Parts.emplace_back(Layouts.superclassOf(Id), 1);
  for (const Base &Parent : R.bases())
    Parts.emplace_back(Parent.Id, 1);
  for (const Field &F : R.Fields)
    if (F.Ty.Core == Type::Record)
      Parts.emplace_back(F.Ty.Value, elementsOf(F.Ty).Count);
  return Parts;
}

/// The alternatives of a union share their bytes, so only the most count.
static void addTimes(const Inventory &Part, uint64_t Times, bool IsAlternative,
                     Inventory &Into) {
  auto Add = [&](uint64_t Each, uint64_t &Sum) {
    Sum = IsAlternative ? std::max(Sum, Each * Times) : Sum + (Each * Times);
  };
  for (const auto &[Id, Found] : Part) {
    Add(Found.Count, Into[Id].Count);
    Add(Found.Outermost, Into[Id].Outermost);
  }
}

/// Records can nest thousands deep, so this does not recurse.
void Anatomy::takeStock(RecordId Root) {
  SmallVector<std::pair<RecordId, bool>> Pending{{Root, false}};
  while (!Pending.empty()) {
    const auto [Id, HasParts] = Pending.pop_back_val();
    if (!HasParts) {
      if (!Known.try_emplace(Id).second)
        continue;
      Pending.emplace_back(Id, true);
      for (const auto &[Part, Count] : partsOf(Id))
        Pending.emplace_back(Part, false);
      continue;
    }
    Inventory Sum;
    const Record &R = Source.record(Id);
    for (const auto &[Part, Count] : partsOf(Id))
      addTimes(Known.at(Part), Count, R.isUnion(), Sum);
    if (R.isReportable(SystemHeaders) && !R.isEmptyClass()) {
      for (auto &[Part, Found] : Sum)
        Found.Outermost = 0;
      Sum[Id] = {1, 1};
    }
    Known[Id] = std::move(Sum);
  }
}

Inventory Anatomy::within(const Type &Ty) {
  Inventory Result;
  if (Ty.Core == Type::Record) {
    takeStock(Ty.Value);
    addTimes(Known.at(Ty.Value), elementsOf(Ty).Count, /*IsAlternative=*/false,
             Result);
  }
  return Result;
}

} // namespace padlint
