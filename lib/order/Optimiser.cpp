// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "order/Optimiser.h"
#include "order/FewestMoves.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/Sequence.h"

namespace padlint {

namespace {

using UnitOrder = std::vector<unsigned>;

struct Candidate {
  UnitOrder Units;
  uint64_t Total = SearchSpace::Unreachable;
  /// A search found it, so it is close to the written order.
  bool Gentle = false;
};

/// Depth-first search for an order within a size. It tries units as they are
/// written, so the first order that it finds is already a gentle one.
class SizeSearch {
public:
  SizeSearch(SearchSpace &Space, uint64_t Steps) : Space(Space), Steps(Steps) {}

  /// Completes the partial order in the space, and leaves that as it was.
  /// \p Total must not rise between calls, since dead ends are remembered.
  std::optional<Candidate> find(uint64_t Total);

  /// Whether every "no" so far is a proof.
  bool isExhaustive() const { return Steps; }
  /// A search for any total below this one would have gone the same way.
  uint64_t leastRejected() const { return LeastRejected; }

private:
  /// How the holes that a total has room for may be spread over an order.
  enum class Holes : uint8_t { Anywhere, Evenly };

  /// Searches until \p Reserve steps are left.
  std::optional<Candidate> descend(uint64_t Total, Holes Spread,
                                   uint64_t Reserve = 0);
  std::optional<unsigned> nextOf(unsigned Class) const;
  void place(unsigned Unit);
  unsigned undo();

  SearchSpace &Space;
  uint64_t Steps;
  /// The next unit of each class that has one.
  llvm::BitVector Choices;
  llvm::DenseSet<uint64_t> DeadEnds;
  uint64_t LeastRejected = SearchSpace::Unreachable;
};

} // namespace

std::optional<unsigned> SizeSearch::nextOf(unsigned Class) const {
  const ArrayRef<unsigned> Left =
      Space.members(Class).drop_front(Space.placedCount(Class));
  return Left.empty() ? std::nullopt : std::optional(Left.front());
}

void SizeSearch::place(unsigned Unit) {
  Choices.reset(Unit);
  if (const std::optional<unsigned> Next = nextOf(Space.classOf(Unit)))
    Choices.set(*Next);
}

unsigned SizeSearch::undo() {
  const unsigned Unit = Space.placed().back();
  if (const std::optional<unsigned> Next = nextOf(Space.classOf(Unit)))
    Choices.reset(*Next);
  Choices.set(Unit);
  Space.undo();
  return Unit;
}

std::optional<Candidate> SizeSearch::find(uint64_t Total) {
  const uint64_t Trial = Steps / 32;
  const uint64_t Reserve = Steps - Trial;
  if (std::optional<Candidate> Found = descend(Total, Holes::Anywhere, Reserve);
      Found || Steps > Reserve)
    return Found;
  // A long record spends all its room on its first holes, and backtracking
  // never gets that far up. A failure here proves nothing.
  if (auto Found = SizeSearch(Space, Trial).descend(Total, Holes::Evenly))
    return Found;
  return descend(Total, Holes::Anywhere);
}

std::optional<Candidate> SizeSearch::descend(uint64_t Total, Holes Spread,
                                             uint64_t Reserve) {
  const size_t Start = Space.placed().size();
  const uint64_t Room = Space.roomWithin(Total);
  auto IsOverShare = [&] {
    const double Share = static_cast<double>(Space.placed().size()) /
                         static_cast<double>(Space.problem().Units.size());
    return static_cast<double>(Space.roomWithin(Total)) <
           static_cast<double>(Room) * (1 - Share);
  };
  Choices = llvm::BitVector(Space.problem().Units.size());
  for (const unsigned Class : llvm::seq(Space.classCount()))
    if (const std::optional<unsigned> Next = nextOf(Class))
      Choices.set(*Next);

  unsigned From = 0;
  for (; Steps > Reserve && !Space.isComplete(); --Steps) {
    const int Choice = Choices.find_first_in(From, Choices.size());
    if (Choice < 0) {
      if (Space.placed().size() == Start)
        return std::nullopt;
      DeadEnds.insert(Space.key());
      From = undo() + 1;
      continue;
    }
    From = Choice + 1;
    if (!Space.canPlace(Space.classOf(Choice)))
      continue;
    Space.place(Space.classOf(Choice));
    const uint64_t Bound = Space.bound();
    if (Bound > Total)
      LeastRejected = std::min(LeastRejected, Bound);
    if (Bound > Total || (Spread == Holes::Evenly && IsOverShare()) ||
        DeadEnds.contains(Space.key())) {
      Space.undo();
      continue;
    }
    place(Choice);
    From = 0;
  }

  std::optional<Candidate> Found;
  if (Space.isComplete())
    Found = {Space.placed().vec(), Space.bound(), /*Gentle=*/true};
  Space.undoTo(Start);
  return Found;
}

/// Completes the partial order in \p Space with the other units in \p Order.
static Candidate price(SearchSpace &Space, const UnitOrder &Order) {
  const size_t Start = Space.placed().size();
  for (const unsigned Unit : Order) {
    if (Unit < Start)
      continue;
    if (!Space.canPlace(Space.classOf(Unit)))
      break;
    Space.place(Space.classOf(Unit));
  }
  Candidate Result;
  if (Space.isComplete())
    Result = {Space.placed().vec(), Space.bound()};
  Space.undoTo(Start);
  return Result;
}

/// The better of the two sorts by alignment. Where every size is a multiple of
/// its alignment, the ascending one meets the lower bound from any offset.
static Candidate bestSort(SearchSpace &Space, UnitOrder Order) {
  const ArrayRef<Unit> Units = Space.problem().Units;
  Candidate Best;
  for (const int64_t Direction : {1, -1}) {
    auto Key = [&](unsigned Unit) {
      return std::pair(
          Units[Unit].Stage,
          Direction * static_cast<int64_t>(Space.alignOf(Space.classOf(Unit))));
    };
    llvm::stable_sort(Order,
                      [&](unsigned A, unsigned B) { return Key(A) < Key(B); });
    if (Candidate Sorted = price(Space, Order); Sorted.Total < Best.Total)
      Best = std::move(Sorted);
  }
  return Best;
}

/// Lowers \p Best as far as \p Steps allow, and returns whether it is minimal.
static bool minimise(SearchSpace &Space, Candidate &Best, uint64_t Steps) {
  // The bound is nearly always the answer, and asking for it prunes hardest.
  const uint64_t Bound = Space.bound();
  if (Best.Total == Bound)
    return true;
  SizeSearch AtBound(Space, Steps / 2);
  if (std::optional<Candidate> Found = AtBound.find(Bound)) {
    Best = std::move(*Found);
    return true;
  }
  SizeSearch Search(Space, Steps / 2);
  while (Best.Total > AtBound.leastRejected()) {
    std::optional<Candidate> Found = Search.find(Best.Total - 1);
    if (!Found)
      return Search.isExhaustive();
    Best = std::move(*Found);
  }
  return AtBound.isExhaustive() || Best.Total == Bound;
}

static std::vector<unsigned> itemsOf(const UnitOrder &Order,
                                     ArrayRef<Unit> Units) {
  std::vector<unsigned> Items;
  for (const unsigned Index : Order)
    for (const unsigned Offset : llvm::seq(Units[Index].ItemCount))
      Items.push_back(Units[Index].FirstItem + Offset);
  return Items;
}

/// An order as small as \p Best that is as close to \p Written as was found.
static UnitOrder soften(SearchSpace &Space, const Candidate &Best,
                        const UnitOrder &Written, const StepLimits &Limits) {
  auto Complete = [&]() -> std::optional<Candidate> {
    if (Best.Gentle && ArrayRef(Best.Units).take_front(Space.placed().size()) ==
                           Space.placed())
      return Best;
    if (auto Found = SizeSearch(Space, Limits.ForSize / 2).find(Best.Total))
      return Found;
    if (Candidate Sorted = bestSort(Space, Written); Sorted.Total <= Best.Total)
      return Sorted;
    return std::nullopt;
  };
  Space.place(Space.classOf(0));
  std::optional<Candidate> Found = Complete();
  if (!Found) {
    Space.undo();
    Found = Complete();
  }
  const UnitOrder Gentle = Found.value_or(Best).Units;
  const unsigned Moves = countMoves(itemsOf(Gentle, Space.problem().Units));
  return findFewerMoves(Space, Best.Total, Moves, Limits.ForMoves)
      .value_or(Gentle);
}

Solution findOrder(const OrderProblem &Problem, const StepLimits &Limits) {
  SearchSpace Space(Problem);
  const auto Indices = llvm::seq<unsigned>(Problem.Units.size());
  const Candidate Written =
      price(Space, UnitOrder(Indices.begin(), Indices.end()));
  assert(Written.Total != SearchSpace::Unreachable &&
         "constraints rule out the source");

  if (Space.bound() > Problem.LargestOfUse)
    return {itemsOf(Written.Units, Problem.Units), Written.Total};

  Candidate Best = Written;
  if (Best.Total > Space.bound())
    if (Candidate Sorted = bestSort(Space, Written.Units);
        Sorted.Total < Best.Total)
      Best = std::move(Sorted);
  const bool Minimal = minimise(Space, Best, Limits.ForSize);
  if (Best.Total < Written.Total)
    Best.Units = soften(Space, Best, Written.Units, Limits);

  std::vector<unsigned> Items = itemsOf(Best.Units, Problem.Units);
  const unsigned Moves = countMoves(Items);
  return {std::move(Items), Best.Total, Moves, Minimal};
}

} // namespace padlint
