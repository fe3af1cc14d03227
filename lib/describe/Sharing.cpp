// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "describe/Sharing.h"
#include "llvm/ADT/Sequence.h"

namespace padlint {

/// The first and the last cache line of each field.
static std::vector<std::pair<uint64_t, uint64_t>>
findLines(const Record &R, const Layout &Placed) {
  std::vector<std::pair<uint64_t, uint64_t>> Lines(R.Fields.size());
  for (const Slot &Part : Placed.Slots)
    if (Part.Kind == SlotKind::Field)
      Lines[Part.Subject] = {
          Part.Offset / CacheLineBits,
          (Part.Offset + std::max<uint64_t>(Part.Size, 1) - 1) / CacheLineBits};
  return Lines;
}

static std::optional<FieldPair> findSharedLine(const Record &R,
                                               ArrayRef<unsigned> Synchronizers,
                                               const Layout &Old,
                                               const Layout &New) {
  const auto Before = findLines(R, Old);
  const auto After = findLines(R, New);
  auto Meet = [](const auto &Lines, unsigned A, unsigned B) {
    return Lines[A].first <= Lines[B].second &&
           Lines[B].first <= Lines[A].second;
  };
  for (const auto &[Count, Later] : llvm::enumerate(Synchronizers))
    for (const unsigned Earlier : Synchronizers.take_front(Count))
      if (Meet(After, Earlier, Later) && !Meet(Before, Earlier, Later))
        return FieldPair(Earlier, Later);
  return std::nullopt;
}

std::optional<FieldPair> findJoinedRuns(const Record &R,
                                        const FieldOrder &Order) {
  auto IsBits = [&](unsigned Index) {
    return R.Fields[Index].BitWidth.value_or(0) != 0;
  };
  std::vector<unsigned> Runs;
  for (const unsigned Index : llvm::seq<unsigned>(R.Fields.size()))
    Runs.push_back(Index && IsBits(Index) && IsBits(Index - 1) ? Runs.back()
                                                               : Index);
  for (const auto [A, B] : llvm::zip(Order, llvm::drop_begin(Order)))
    if (IsBits(A) && IsBits(B) && Runs[A] != Runs[B])
      return std::minmax(A, B);
  return std::nullopt;
}

std::optional<OrderFact> findSharing(const Reordering &Plan,
                                     const Restrictions &Limits,
                                     RuntimeLayouts &Layouts) {
  const bool HasThreads = llvm::any_of(Limits.Facts, [](const OrderFact &Fact) {
    return Fact.Is == OrderFact::SharedByThreads;
  });
  for (const auto &[Id, Order] :
       llvm::zip_equal(Plan.Records, Plan.FieldOrders)) {
    const Record &R = Layouts.engine().record(Id);
    SmallVector<unsigned> Synchronizers;
    for (const auto &[Index, F] : llvm::enumerate(R.Fields))
      if (F.IsSynchronizer)
        Synchronizers.push_back(Index);
    const std::optional<FieldPair> Runs = HasThreads || !Synchronizers.empty()
                                              ? findJoinedRuns(R, Order)
                                              : std::nullopt;
    const std::optional<FieldPair> Line =
        Synchronizers.size() > 1
            ? findSharedLine(R, Synchronizers, Layouts.layout(Id),
                             Layouts.layout(Id, Order))
            : std::nullopt;
    if (!Runs && !Line)
      continue;

    // From the mildest remedy to the one that always works.
    const auto [First, Last] = Runs ? *Runs : *Line;
    auto Adjoin = [&](unsigned From, unsigned To) {
      return OrderFact{R.Site, OrderFact::Adjoins, R.Fields[From].Name,
                       R.Fields[To].Name};
    };
    SmallVector<OrderFact> Remedies;
    if (Runs)
      Remedies = {Adjoin(Last - 1, Last), Adjoin(First, First + 1)};
    Remedies.append({Adjoin(First, Last),
                     {R.Site, OrderFact::PinsThrough, R.Fields[Last].Name},
                     {R.Site, OrderFact::PinsThrough, R.Fields.back().Name}});
    for (OrderFact &Remedy : Remedies)
      if (!llvm::is_contained(Limits.Facts, Remedy))
        return std::move(Remedy);
  }
  return std::nullopt;
}

} // namespace padlint
