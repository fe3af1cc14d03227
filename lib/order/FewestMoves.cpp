// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "order/FewestMoves.h"
#include "llvm/ADT/Sequence.h"

namespace padlint {

namespace {

/// Walks the written order. Each unit is either kept in place or lifted out,
/// and a unit of any class can be dropped in between. A lift and a drop of one
/// class, in either sequence, are one move, paid for by whichever comes first.
class EditSearch {
public:
  EditSearch(SearchSpace &Space, uint64_t Total, uint64_t Steps)
      : Space(Space), Units(Space.problem().Units), Total(Total), Steps(Steps),
        Lifted(Space.classCount()), Kept(Units.size()) {
    for (const unsigned Class : llvm::seq(Space.classCount()))
      MoveCosts.push_back(Units[Space.members(Class).front()].ItemCount);
  }

  /// Whether the order can be completed from unit \p Next with \p Moves left.
  bool search(unsigned Next, unsigned Moves);
  bool hasSteps() const { return Steps; }

  /// The order found, with each drop matched to a unit that was lifted.
  std::vector<unsigned> result(unsigned First);

private:
  bool tryKeep(unsigned Next, unsigned Moves);
  bool tryLift(unsigned Next, unsigned Moves);
  bool tryDrop(unsigned Class, unsigned Next, unsigned Moves);
  bool placeThenSearch(unsigned Class, unsigned Next, unsigned Moves);

  SearchSpace &Space;
  ArrayRef<Unit> Units;
  uint64_t Total;
  uint64_t Steps;
  /// For each class, the items in one of its units.
  std::vector<unsigned> MoveCosts;
  /// For each class, lifts minus drops.
  std::vector<int> Lifted;
  /// For each unit that was kept, its place in the new order.
  std::vector<std::optional<unsigned>> Kept;
  /// For each state, one more than the most moves that did not suffice.
  llvm::DenseMap<std::pair<uint64_t, unsigned>, unsigned> Failed;
};

} // namespace

bool EditSearch::placeThenSearch(unsigned Class, unsigned Next,
                                 unsigned Moves) {
  if (!Steps || !Space.canPlace(Class))
    return false;
  --Steps;
  Space.place(Class);
  if (Space.bound() <= Total && search(Next, Moves))
    return true;
  Space.undo();
  return false;
}

bool EditSearch::tryKeep(unsigned Next, unsigned Moves) {
  Kept[Next] = Space.placed().size();
  if (placeThenSearch(Space.classOf(Next), Next + 1, Moves))
    return true;
  Kept[Next].reset();
  return false;
}

bool EditSearch::tryLift(unsigned Next, unsigned Moves) {
  const unsigned Class = Space.classOf(Next);
  const unsigned Cost = Lifted[Class] < 0 ? 0 : MoveCosts[Class];
  ++Lifted[Class];
  const bool Found = Cost <= Moves && search(Next + 1, Moves - Cost);
  --Lifted[Class];
  return Found;
}

bool EditSearch::tryDrop(unsigned Class, unsigned Next, unsigned Moves) {
  const unsigned Cost = Lifted[Class] > 0 ? 0 : MoveCosts[Class];
  if (Cost > Moves)
    return false;
  --Lifted[Class];
  const bool Found = placeThenSearch(Class, Next, Moves - Cost);
  ++Lifted[Class];
  return Found;
}

bool EditSearch::search(unsigned Next, unsigned Moves) {
  if (Space.isComplete())
    return true;
  unsigned &Insufficient = Failed[{Space.key(), Next}];
  if (!Steps || Moves < Insufficient)
    return false;
  Insufficient = Moves + 1;

  if (Next < Units.size() && (tryKeep(Next, Moves) || tryLift(Next, Moves)))
    return true;
  return llvm::any_of(llvm::seq(Space.classCount()), [&](unsigned Class) {
    return tryDrop(Class, Next, Moves);
  });
}

std::vector<unsigned> EditSearch::result(unsigned First) {
  std::vector<std::optional<unsigned>> KeptAt(Units.size());
  std::vector<SmallVector<unsigned>> Moved(Space.classCount());
  for (const unsigned Unit : llvm::reverse(llvm::seq<unsigned>(Units.size()))) {
    if (const std::optional<unsigned> Place = Unit < First ? Unit : Kept[Unit])
      KeptAt[*Place] = Unit;
    else
      Moved[Space.classOf(Unit)].push_back(Unit);
  }
  std::vector<unsigned> Order;
  for (const auto &[Like, Unit] : llvm::zip_equal(Space.placed(), KeptAt))
    Order.push_back(Unit ? *Unit : Moved[Space.classOf(Like)].pop_back_val());
  return Order;
}

std::vector<bool> findMoved(ArrayRef<unsigned> Items) {
  // What stays is the longest increasing subsequence. Built from the back, it
  // prefers to leave early items alone.
  std::vector<unsigned> LargestStarts;
  std::vector<std::optional<unsigned>> Successors(Items.size());
  for (const unsigned Item : llvm::reverse(Items)) {
    const auto Place = llvm::lower_bound(LargestStarts, Item, std::greater());
    if (Place != LargestStarts.begin())
      Successors[Item] = *std::prev(Place);
    if (Place == LargestStarts.end())
      LargestStarts.push_back(Item);
    else
      *Place = Item;
  }
  std::vector<bool> Moved(Items.size(), true);
  if (!Items.empty())
    for (std::optional Item = LargestStarts.back(); Item;
         Item = Successors[*Item])
      Moved[*Item] = false;
  return Moved;
}

unsigned countMoves(ArrayRef<unsigned> Items) {
  return llvm::count(findMoved(Items), true);
}

std::optional<std::vector<unsigned>> findFewerMoves(SearchSpace &Space,
                                                    uint64_t Total,
                                                    unsigned Moves,
                                                    uint64_t Steps) {
  // The search recurses once or twice per unit.
  constexpr size_t MaxUnits = 1000;
  if (Space.problem().Units.size() > MaxUnits)
    return std::nullopt;
  const unsigned First = Space.placed().size();
  EditSearch Search(Space, Total, Steps);
  for (unsigned Allowed = 1; Allowed < Moves && Search.hasSteps(); ++Allowed)
    if (Search.search(First, Allowed))
      return Search.result(First);
  return std::nullopt;
}

} // namespace padlint
