// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "describe/Nesting.h"
#include "rules/TypeLayout.h"

namespace padlint {

/// The record that \p M, a member of \p R, is or is an array of.
static RecordId recordIn(const Member &M, const Record &R,
                         const Program &Source) {
  if (M.Kind == SlotKind::Field)
    return elementsOf(std::ranges::find(R.Fields, M.Name, &Field::Name)->Ty)
        .record();
  const SmallVector<RecordId> Parts = R.parts();
  return *llvm::find_if(Parts, [&](RecordId Id) {
    return Source.record(Id).Name == M.RecordName;
  });
}

void Nesting::expand(RecordId Id, llvm::MutableArrayRef<Member> Members,
                     size_t &RowsLeft) {
  for (Member &M : Members) {
    // The class that is made decides where a virtual base's own bases go.
    if (M.RecordName.empty() || M.Kind == SlotKind::VirtualBase ||
        !M.SizeBits || !RowsLeft)
      continue;
    const RecordId Inner = recordIn(M, Source.record(Id), Source);
    Entry Own = Entries.describe(Inner);
    // A base lends its tail to the class, and has no virtual bases of its own.
    std::erase_if(Own.Members, [&](const Member &Part) {
      return M.Kind != SlotKind::Field && Part.Kind == SlotKind::VirtualBase;
    });
    std::erase_if(Own.Holes, [&](const Span &Hole) {
      return Hole.endBits() > M.SizeBits;
    });
    for (Member &Part : Own.Members)
      Part.OffsetBits += M.OffsetBits;
    for (Span &Hole : Own.Holes)
      Hole.OffsetBits += M.OffsetBits;
    M.Members = std::move(Own.Members);
    M.Holes = std::move(Own.Holes);
    RowsLeft -= std::min(RowsLeft, M.Members.size());
    expand(Inner, M.Members, RowsLeft);
  }
}

void Nesting::expand(RecordId Id, Entry &Described) {
  // Each level can double the rows.
  size_t RowsLeft = 10'000;
  expand(Id, Described.Members, RowsLeft);
}

std::vector<Container> Nesting::containersOf(RecordId Id) {
  auto Of = [&](RecordId Part) -> std::set<Container> & {
    const Record &R = Source.record(Part);
    return (*Containers)[{R.Site, R.Name}];
  };
  if (!Containers) {
    Containers.emplace();
    for (const RecordId Outer : Reported) {
      const Record &R = Source.record(Outer);
      if (R.superclass())
        Of(R.superclass()).insert({R.Name, R.Where, "(superclass)"});
      for (const Base &Parent : R.bases())
        Of(Parent.Id).insert({R.Name, R.Where, "(base)"});
      for (const Field &F : R.Fields)
        if (const Elements Run = elementsOf(F.Ty); Run.record())
          Of(Run.record()).insert({R.Name, R.Where, F.Name, Run.Count});
    }
  }
  return {Of(Id).begin(), Of(Id).end()};
}

} // namespace padlint
