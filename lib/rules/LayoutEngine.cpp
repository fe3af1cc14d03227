// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rules/LayoutEngine.h"
#include "rules/Itanium.h"
#include "rules/Microsoft.h"
#include "rules/TypeLayout.h"
#include <numeric>

namespace padlint {

LayoutEngine::LayoutEngine(LayoutEngine &Parent, RecordId Changed,
                           Layout Replacement)
    : Source(Parent.Source), Rules(Parent.Rules), Parent(&Parent) {
  Layouts.emplace(Changed, std::move(Replacement));
}

const Target &LayoutEngine::targetOf(const Record &R) const {
  const Target &Built = Source.targetOf(R);
  return Built.GCC && Rules == AsClang
             ? Source.Targets.at(Built.GCC->ClangsTargetId)
             : Built;
}

const Layout &LayoutEngine::layout(RecordId Id) {
  if (auto Known = Layouts.find(Id); Known != Layouts.end())
    return Known->second;
  if (Parent)
    return Parent->layout(Id);

  // Records can nest thousands deep, so parts are finished without recursion.
  SmallVector<RecordId> Pending{Id};
  while (!Pending.empty()) {
    const RecordId Next = Pending.back();
    const size_t Waiting = Pending.size();
    if (!Layouts.contains(Next))
      for (const RecordId Part : record(Next).parts())
        if (!Layouts.contains(Part))
          Pending.push_back(Part);
    if (Pending.size() > Waiting)
      continue;
    Pending.pop_back();
    if (!Layouts.contains(Next))
      Layouts.emplace(Next, layout(Next, compilerOrder(Next)));
  }
  return Layouts.at(Id);
}

Layout LayoutEngine::layout(RecordId Id, const FieldOrder &Order) {
  return placer(Id)->layOut(Order);
}

FieldOrder LayoutEngine::compilerOrder(RecordId Id) {
  const Record &R = record(Id);
  FieldOrder Order(R.Fields.size());
  std::iota(Order.begin(), Order.end(), 0);
  auto Synthesized = llvm::find_if(
      Order, [&](unsigned Index) { return R.Fields[Index].isSynthesized(); });
  auto SizeOf = [&](unsigned Index) {
    return layOutType(R.Fields[Index].Ty, targetOf(R), *this).Size;
  };
  std::stable_sort(Synthesized, Order.end(), [&](unsigned A, unsigned B) {
    return SizeOf(A) < SizeOf(B);
  });
  return Order;
}

std::unique_ptr<FieldPlacer> LayoutEngine::placer(RecordId Id) {
  const Record &R = record(Id);
  if (targetOf(R).Microsoft && !R.ObjC)
    return makeMicrosoftPlacer(R, *this);
  return makeItaniumPlacer(R, *this);
}

} // namespace padlint
