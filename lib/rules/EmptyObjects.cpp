// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rules/EmptyObjects.h"
#include "rules/LayoutEngine.h"
#include "rules/TypeLayout.h"

namespace padlint {

/// Calls \p Visit on each empty object of \p Run that starts before \p Limit,
/// until it returns true. The limit is what keeps huge arrays cheap.
static bool anyEmpty(const Objects &Run, uint64_t Offset, uint64_t Limit,
                     LayoutEngine &Engine,
                     llvm::function_ref<bool(EmptyObject)> Visit) {
  if (!Run.Class)
    return false;
  const Layout &Placed = Engine.layout(Run.Class);
  if (!Placed.AsBase.LargestEmpty)
    return false;
  const Record &R = Engine.record(Run.Class);
  const uint64_t Count =
      Placed.Size ? Run.Count : std::min<uint64_t>(Run.Count, 1);
  for (uint64_t I = 0; I < Count && Offset < Limit;
       ++I, Offset += Placed.Size) {
    if (R.isEmptyClass() && Visit({Offset, Run.Class}))
      return true;
    for (const Slot &Part : Placed.Slots) {
      Objects Inner;
      if (Part.Kind == SlotKind::Field) {
        const Elements Member = elementsOf(R.Fields[Part.Subject].Ty);
        Inner = {Member.record(), Member.Count};
      } else if (Part.Kind == SlotKind::Base ||
                 (Part.Kind == SlotKind::VirtualBase && !Run.IsBase)) {
        Inner = {Part.Subject, 1, /*IsBase=*/true};
      }
      if (anyEmpty(Inner, Offset + Part.Offset, Limit, Engine, Visit))
        return true;
    }
  }
  return false;
}

uint64_t largestEmptyPart(const Record &R, LayoutEngine &Engine) {
  uint64_t Largest = 0;
  if (!R.CXX)
    return Largest;
  auto Consider = [&](RecordId Part) {
    if (Part)
      Largest = std::max(Largest, Engine.layout(Part).AsBase.LargestEmpty);
  };
  for (const Base &B : R.bases())
    Consider(B.Id);
  for (const Field &F : R.Fields)
    if (F.Ty.Core == Type::Record)
      Consider(elementsOf(F.Ty).record());
  return Largest;
}

bool clashes(const Cursor &At, const Objects &Run, uint64_t Offset,
             LayoutEngine &Engine) {
  return !At.Empties.empty() &&
         anyEmpty(Run, Offset, At.Empties.back().Offset + 1, Engine,
                  [&](EmptyObject Object) {
                    return llvm::binary_search(At.Empties, Object);
                  });
}

void rememberEmpties(Cursor &At, const Objects &Run, uint64_t Offset,
                     uint64_t Limit, LayoutEngine &Engine) {
  if (Offset >= Limit)
    return;
  anyEmpty(Run, Offset, Limit, Engine, [&](EmptyObject Object) {
    auto *Position = llvm::lower_bound(At.Empties, Object);
    if (Position == At.Empties.end() || *Position != Object)
      At.Empties.insert(Position, Object);
    return false;
  });
}

} // namespace padlint
