// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "order/SearchSpace.h"
#include "llvm/ADT/Sequence.h"
#include <map>

namespace padlint {

SearchSpace::SearchSpace(const OrderProblem &Problem)
    : Problem(Problem), UnitsLeftInGroup(Problem.GroupParents.size()) {
  measureVariants();
  classifyUnits();

  const unsigned ItemCount = Problem.Variants.front().Fields.size();
  NextPin.assign(ItemCount + 1, ItemCount);
  for (const Unit &U : llvm::reverse(Problem.Units)) {
    for (const unsigned Item :
         llvm::seq(U.FirstItem, U.FirstItem + U.ItemCount))
      NextPin[Item] =
          U.Pinned ? U.FirstItem : NextPin[U.FirstItem + U.ItemCount];
    for (unsigned Group = U.Group; Group; Group = Problem.GroupParents[Group])
      ++UnitsLeftInGroup[Group];
    Stages.push_back(U.Stage);
  }
  llvm::sort(Stages);

  Remaining.resize(Classes.front().Load.size());
  for (const UnitClass &Class : Classes)
    for (auto [Left, Bits] : llvm::zip_equal(Remaining, Class.Load))
      Left += Bits * Class.Members.size();
}

void SearchSpace::measureVariants() {
  for (const Variant &V : Problem.Variants) {
    VariantLimits &Limit = Limits.emplace_back();
    Cursor At = Cursors.emplace_back(V.Placer->start());
    Limit.RecordAlign = At.Align;
    Limit.Levels.push_back({});
    SmallVector<FieldShape> Shapes;
    for (const std::optional<unsigned> &Index : V.Fields) {
      if (!Index)
        continue;
      V.Placer->place(At, *Index);
      const FieldShape &Shape = Shapes.emplace_back(V.Placer->shape(*Index));
      Limit.RecordAlign = std::max(Limit.RecordAlign, Shape.RecordAlign);
      if (llvm::none_of(Limit.Levels,
                        [&](const Level &L) { return L.Align == Shape.Align; }))
        Limit.Levels.push_back({Shape.Align});
    }
    Limit.WrittenSize = V.Placer->size(At);
    for (Level &L : Limit.Levels)
      for (const FieldShape &Shape : Shapes)
        if (Shape.Align >= L.Align)
          L.Slack =
              std::max(L.Slack, alignTo(Shape.Bits, L.Align) - Shape.Bits);
  }
}

/// The bits that are lost between \p Shapes, wherever the first of them starts.
static uint64_t countHoles(ArrayRef<FieldShape> Shapes) {
  uint64_t Holes = 0;
  // Offsets count from the most aligned field so far.
  uint64_t Align = 1;
  uint64_t Offset = 0;
  for (const FieldShape &Shape : Shapes) {
    const uint64_t Start = alignTo(Offset, std::min(Align, Shape.Align));
    Holes += Start - Offset;
    Offset = (Shape.Align > Align ? 0 : Start) + Shape.Bits;
    Align = std::max(Align, Shape.Align);
  }
  return Holes;
}

SearchSpace::UnitClass SearchSpace::describe(const Unit &U) const {
  UnitClass Class;
  for (const auto &[V, Limit] : llvm::zip_equal(Problem.Variants, Limits)) {
    SmallVector<FieldShape> Shapes;
    for (const auto &Index : ArrayRef(V.Fields).slice(U.FirstItem, U.ItemCount))
      if (Index)
        Shapes.push_back(V.Placer->shape(*Index));
    for (const Level &L : Limit.Levels) {
      uint64_t &Bits =
          Class.Load.emplace_back(L.Align == 1 ? countHoles(Shapes) : 0);
      for (const FieldShape &Shape : Shapes) {
        Class.Align = std::max(Class.Align, Shape.Align);
        if (Shape.Align >= L.Align)
          Bits += alignTo(Shape.Bits, L.Align);
      }
    }
  }
  return Class;
}

void SearchSpace::classifyUnits() {
  std::vector<bool> Singular(Problem.Units.size());
  for (const auto &[Index, U] : llvm::enumerate(Problem.Units)) {
    Singular[Index] = U.Pinned || !U.After.empty();
    for (const unsigned Earlier : U.After)
      Singular[Earlier] = true;
  }

  std::map<std::vector<uint64_t>, unsigned> Known;
  for (const auto &[Index, U] : llvm::enumerate(Problem.Units)) {
    std::vector<uint64_t> Traits{Singular[Index] ? Index + 1 : 0, U.Group,
                                 U.Stage};
    for (const Variant &V : Problem.Variants) {
      for (const auto &Field :
           ArrayRef(V.Fields).slice(U.FirstItem, U.ItemCount)) {
        const FieldShape Shape = Field ? V.Placer->shape(*Field) : FieldShape();
        Traits.insert(Traits.end(), {Shape.Bits, Shape.Signature});
      }
    }
    const auto [It, IsNew] =
        Known.try_emplace(std::move(Traits), Classes.size());
    if (IsNew)
      Classes.push_back(describe(U));
    Classes[It->second].Members.push_back(Index);
    ClassOfUnit.push_back(It->second);
  }
}

bool SearchSpace::isWithin(unsigned Group, unsigned Outer) const {
  while (Group && Group != Outer)
    Group = Problem.GroupParents[Group];
  return Group == Outer;
}

bool SearchSpace::canPlace(unsigned Class) const {
  const UnitClass &C = Classes[Class];
  if (C.Placed == C.Members.size())
    return false;
  const Unit &U = Problem.Units[C.Members[C.Placed]];
  const bool RespectsPins =
      U.Pinned ? U.FirstItem == PlacedItems
               : PlacedItems + U.ItemCount <= NextPin[PlacedItems];
  return RespectsPins && U.Stage == Stages[Placed.size()] &&
         isWithin(U.Group, OpenGroups.back()) &&
         llvm::all_of(U.After, [&](unsigned Earlier) {
           return placedCount(classOf(Earlier));
         });
}

void SearchSpace::place(unsigned Class) {
  UnitClass &C = Classes[Class];
  const Unit &U = Problem.Units[Placed.emplace_back(C.Members[C.Placed++])];
  PlacedItems += U.ItemCount;
  PlacedHash += llvm::hash_value(Class);
  for (auto [Left, Bits] : llvm::zip_equal(Remaining, C.Load))
    Left -= Bits;

  unsigned &Open = OpenGroups.emplace_back();
  for (unsigned Group = U.Group; Group; Group = Problem.GroupParents[Group])
    if (--UnitsLeftInGroup[Group] && !Open)
      Open = Group;

  for (const Variant &V : Problem.Variants) {
    Cursor At = cursors().front();
    for (const auto &Index : ArrayRef(V.Fields).slice(U.FirstItem, U.ItemCount))
      if (Index)
        V.Placer->place(At, *Index);
    Cursors.push_back(std::move(At));
  }
}

void SearchSpace::undo() {
  const Unit &U = Problem.Units[Placed.back()];
  const unsigned Class = classOf(Placed.back());
  Placed.pop_back();
  --Classes[Class].Placed;
  PlacedItems -= U.ItemCount;
  PlacedHash -= llvm::hash_value(Class);
  for (auto [Left, Bits] : llvm::zip_equal(Remaining, Classes[Class].Load))
    Left += Bits;
  OpenGroups.pop_back();
  for (unsigned Group = U.Group; Group; Group = Problem.GroupParents[Group])
    ++UnitsLeftInGroup[Group];
  Cursors.resize(Cursors.size() - Limits.size());
}

void SearchSpace::undoTo(size_t Depth) {
  while (Placed.size() > Depth)
    undo();
}

uint64_t SearchSpace::bound() const {
  uint64_t Total = 0;
  const uint64_t *Left = Remaining.data();
  for (const auto &[V, Limit, At] :
       llvm::zip_equal(Problem.Variants, Limits, cursors())) {
    uint64_t End = At.DataEnd;
    for (const Level &L : Limit.Levels)
      if (const uint64_t Bits = *Left++)
        End = std::max(End, alignTo(At.nextBit(), L.Align) + Bits - L.Slack);
    const uint64_t Size =
        isComplete() ? V.Placer->size(At)
                     : V.Placer->sizeAtLeast(At, alignTo(End, ByteBits),
                                             Limit.RecordAlign);
    if (Size > Limit.WrittenSize)
      return Unreachable;
    Total += Size;
  }
  return Total;
}

uint64_t SearchSpace::roomWithin(uint64_t Total) const {
  uint64_t Align = Limits.front().RecordAlign;
  uint64_t End = 0;
  const uint64_t *Left = Remaining.data();
  for (const auto &[Limit, At] : llvm::zip_equal(Limits, cursors())) {
    End += At.nextBit() + *Left;
    Left += Limit.Levels.size();
    Align = std::min(Align, Limit.RecordAlign);
  }
  return std::max(llvm::alignDown(Total, Align), End) - End;
}

uint64_t SearchSpace::key() const {
  llvm::hash_code Key = PlacedHash;
  for (const Cursor &At : cursors())
    Key = llvm::hash_combine(Key, At.hash());
  // DenseMap reserves the largest keys.
  return static_cast<uint64_t>(Key) >> 1;
}

} // namespace padlint
