// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "order/Constraints.h"
#include "rules/TypeLayout.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringMap.h"
#include <list>

namespace padlint {

namespace {

/// A unit's stage is its section times this, plus one of these.
enum Rank : uint8_t { Free, GroupedWithLast, Last, ClosesSection, RankCount };

class ProblemBuilder {
public:
  ProblemBuilder(const Items &Merged, const Restrictions &Limits,
                 LayoutEngine &Engine)
      : Fields(Merged.Fields), Limits(Limits), Engine(Engine),
        JoinsPrevious(Fields.size()), Pinned(Fields.size()),
        Alignments(Fields.size(), UINT64_MAX), IsWall(Fields.size()) {
    Problem.Variants = Merged.Variants;
    for (const auto &[Item, F] : llvm::enumerate(Fields))
      ItemsNamed[F->Name].push_back(Item);
  }

  OrderProblem build(ArrayRef<RecordId> Records);

private:
  void join(unsigned First, unsigned Last);
  void measure(const Variant &V, RecordId Id);
  void joinNeighbours(const Variant &V);
  void freezeSynthesizedIvars(ArrayRef<RecordId> Records);
  void keepAligned(unsigned Item, uint64_t Bytes);
  void applyPins();
  void joinAcrossConditions();
  void makeUnits();
  void assignStages();
  void applyPrecedence();
  ArrayRef<unsigned> conditions(unsigned Item) const {
    return Fields[Item]->Source.Conditions;
  }

  ArrayRef<const Field *> Fields;
  const Restrictions &Limits;
  LayoutEngine &Engine;
  llvm::StringMap<SmallVector<unsigned, 1>> ItemsNamed;
  std::vector<bool> JoinsPrevious;
  std::vector<bool> Pinned;
  /// The least that each item has in any variant, in bits.
  std::vector<uint64_t> Alignments;
  /// No item moves past one of these.
  std::vector<bool> IsWall;
  std::vector<unsigned> UnitOfItem;
  /// The first item that must stay at the end, if there is one.
  std::optional<unsigned> OpenEnded;
  OrderProblem Problem;
};

} // namespace

/// Whether programs may use the memory past the end of a field of type \p Ty.
static bool isOpenEnded(const Type &Ty, const LayoutEngine &Engine) {
  SmallVector<const Type *> Pending{&Ty};
  std::set<RecordId> Seen;
  while (!Pending.empty()) {
    const Type *Next = Pending.pop_back_val();
    if (const TypeLayer *Outer = Next->outerLayer()) {
      const uint64_t Longest = Next == &Ty ? 1 : 0;
      if (Outer->Is == TypeLayer::FlexibleArray ||
          (Outer->Is == TypeLayer::Array && Outer->Value <= Longest))
        return true;
    } else if (Next->Core == Type::Record && Seen.insert(Next->Value).second) {
      const Record &Nested = Engine.record(Next->Value);
      for (const Field &F : Nested.Fields)
        if (Nested.isUnion() || &F == &Nested.Fields.back())
          Pending.push_back(&F.Ty);
    }
  }
  return false;
}

/// The number of leading conditions, in whole #ifs, that \p A and \p B share.
static size_t sharedDepth(ArrayRef<unsigned> A, ArrayRef<unsigned> B) {
  const auto *Difference = std::ranges::mismatch(A, B).in1;
  return llvm::alignDown(Difference - A.begin(), 2);
}

void ProblemBuilder::join(unsigned First, unsigned Last) {
  for (const unsigned Item : llvm::seq(First, Last))
    JoinsPrevious[Item + 1] = true;
}

/// Whether \p F, which takes no room, is there to mark a place. An empty struct
/// with a name is more likely a feature that is configured out.
static bool isSeparator(const Field &F, const LayoutEngine &Engine) {
  if (F.Ty.outerLayer())
    return F.Ty.outerLayer()->Is == TypeLayer::Array &&
           F.Ty.outerLayer()->Value == 0;
  if (F.Ty.Core != Type::Record)
    return false;
  const Record &Empty = Engine.record(F.Ty.Value);
  return Empty.Fields.empty() ? StringRef(Empty.Name).ends_with(")")
                              : isSeparator(Empty.Fields.front(), Engine);
}

void ProblemBuilder::measure(const Variant &V, RecordId Id) {
  const ArrayRef<Field> Own = Engine.record(Id).Fields;
  std::vector<const Slot *> Slots(Own.size());
  for (const Slot &Part : Engine.layout(Id).Slots)
    if (Part.Kind == SlotKind::Field)
      Slots[Part.Subject] = &Part;
  for (const auto &[Item, Index] : llvm::enumerate(V.Fields)) {
    const Slot *Part = Index ? Slots[*Index] : nullptr;
    if (!Part)
      continue;
    const Field &F = Own[*Index];
    Alignments[Item] =
        std::min(Alignments[Item], F.BitWidth ? ByteBits : Part->Align);
    // A vector is aligned for its own sake.
    const bool StartsLine =
        Part->Align >= CacheLineBits && F.Ty.Core == Type::Record;
    if (StartsLine || (!Part->Size && !F.BitWidth && &F != &Own.back() &&
                       isSeparator(F, Engine)))
      IsWall[Item] = true;
  }
}

void ProblemBuilder::joinNeighbours(const Variant &V) {
  SmallVector<unsigned> Present;
  for (const auto &[Item, Index] : llvm::enumerate(V.Fields))
    if (Index && !Fields[Item]->closesSection())
      Present.push_back(Item);
  if (Present.empty())
    return;
  if (isOpenEnded(Fields[Present.back()]->Ty, Engine))
    OpenEnded = std::min(Present.back(), OpenEnded.value_or(Present.back()));

  // An unnamed bit-field positions the others of its run, and a zero-width one
  // separates its two neighbours.
  unsigned RunStart = Present.front();
  bool RunHasGap =
      Fields[RunStart]->isUnnamedBitField() && Fields[RunStart]->BitWidth != 0U;
  for (const auto [Previous, Item] :
       llvm::zip(Present, llvm::drop_begin(Present))) {
    const Field &Before = *Fields[Previous];
    const Field &F = *Fields[Item];
    const bool SameBraces =
        !F.ObjC || !Before.ObjC || F.ObjC->Section == Before.ObjC->Section;
    if (!SameBraces || !F.BitWidth || !Before.BitWidth) {
      RunStart = Item;
      RunHasGap = false;
    }
    RunHasGap |= F.isUnnamedBitField() && F.BitWidth != 0U;
    if (RunHasGap)
      join(std::exchange(RunStart, Item), Item);
    if (SameBraces &&
        (F.Source.JoinsPrevious || F.BitWidth == 0U || Before.BitWidth == 0U))
      join(Previous, Item);
  }
}

void ProblemBuilder::freezeSynthesizedIvars(ArrayRef<RecordId> Records) {
  const auto *First =
      llvm::find_if(Fields, [](const Field *F) { return F->isSynthesized(); });
  if (First == Fields.end())
    return;
  const unsigned Start = First - Fields.begin();
  join(Start, Fields.size() - 1);
  Pinned[Start] = true;
  // The compiler's sort differs between targets, and each keeps its own.
  for (auto [V, Id] : llvm::zip_equal(Problem.Variants, Records)) {
    const FieldOrder Sorted = Engine.compilerOrder(Id);
    auto Next = Sorted.rbegin();
    for (std::optional<unsigned> &Index :
         llvm::reverse(llvm::drop_begin(V.Fields, Start)))
      if (Index)
        Index = *Next++;
  }
}

/// A field keeps its offset from the nearest one before it that is as aligned.
void ProblemBuilder::keepAligned(unsigned Item, uint64_t Bytes) {
  unsigned Anchor = Item;
  while (Anchor && Alignments[Anchor] < Bytes * ByteBits)
    --Anchor;
  // No order keeps an alignment that the record lacks.
  if (Alignments[Anchor] < Bytes * ByteBits) {
    if (const uint64_t Most = *llvm::max_element(Alignments);
        Most < Bytes * ByteBits) {
      keepAligned(Item, Most / ByteBits);
      return;
    }
    Pinned[0] = true;
  }
  join(Anchor, Item);
}

void ProblemBuilder::applyPins() {
  for (const auto &[Item, F] : llvm::enumerate(Fields))
    if (Limits.PinnedFields.contains(F->Name))
      Pinned[Item] = true;
  for (const OrderFact &Fact : Limits.Facts) {
    for (const unsigned Item : ItemsNamed.lookup(Fact.First)) {
      if (Fact.Is == OrderFact::PinsThrough) {
        join(0, Item);
        Pinned[0] = true;
      } else if (Fact.Is == OrderFact::Aligned) {
        keepAligned(Item, Fact.Bytes);
      } else if (Fact.Is == OrderFact::Adjoins) {
        for (const unsigned Last : ItemsNamed.lookup(Fact.Second))
          join(std::min(Item, Last), Last);
      }
    }
  }
}

/// A unit that reaches into an #if takes all of it along.
void ProblemBuilder::joinAcrossConditions() {
  auto SameConditional = [&](unsigned A, unsigned B, size_t Depth) {
    return conditions(A).size() > Depth && conditions(B).size() > Depth &&
           conditions(A)[Depth] == conditions(B)[Depth];
  };
  for (const unsigned Item : llvm::seq<unsigned>(1, Fields.size())) {
    if (!JoinsPrevious[Item] || conditions(Item - 1) == conditions(Item))
      continue;
    const size_t Depth = sharedDepth(conditions(Item - 1), conditions(Item));
    unsigned First = Item - 1;
    unsigned Last = Item;
    while (First && SameConditional(First - 1, Item - 1, Depth))
      --First;
    while (Last + 1 < Fields.size() && SameConditional(Last + 1, Item, Depth))
      ++Last;
    join(First, Last);
  }
}

void ProblemBuilder::makeUnits() {
  for (const unsigned Item : llvm::seq<unsigned>(Fields.size())) {
    if (JoinsPrevious[Item])
      ++Problem.Units.back().ItemCount;
    else
      Problem.Units.emplace_back().FirstItem = Item;
    Problem.Units.back().Pinned |= Pinned[Item];
    UnitOfItem.push_back(Problem.Units.size() - 1);
  }

  std::map<std::pair<unsigned, unsigned>, unsigned> Groups;
  for (Unit &U : Problem.Units) {
    const ArrayRef<unsigned> Around = conditions(U.FirstItem);
    const std::optional<Ivar> &ObjC = Fields[U.FirstItem]->ObjC;
    const size_t Depth =
        sharedDepth(Around, conditions(U.FirstItem + U.ItemCount - 1));
    for (const unsigned Position : Around.take_front(Depth)) {
      const auto [It, IsNew] = Groups.try_emplace(
          {ObjC ? ObjC->Section : 0, Position}, Problem.GroupParents.size());
      if (IsNew)
        Problem.GroupParents.push_back(U.Group);
      U.Group = It->second;
    }
  }
}

void ProblemBuilder::assignStages() {
  unsigned Section = 0;
  unsigned Walls = 0;
  bool AfterWall = false;
  const Field *Previous = Fields.front();
  for (Unit &U : Problem.Units) {
    const Field *F = Fields[U.FirstItem];
    // A wall has a section to itself.
    const bool HasWall = llvm::any_of(
        llvm::seq(U.FirstItem, U.FirstItem + U.ItemCount),
        [&](unsigned Item) { return static_cast<bool>(IsWall[Item]); });
    Walls += std::exchange(AfterWall, HasWall) || HasWall;
    if (F->ObjC)
      Section = std::min(F->ObjC->Section,
                         Limits.MergedSection.value_or(F->ObjC->Section));
    else if (Limits.KeepAccessSections && F->Visibility != Previous->Visibility)
      ++Section;
    Previous = F;

    Rank Place = Free;
    if (F->closesSection())
      Place = ClosesSection;
    else if (OpenEnded && U.FirstItem + U.ItemCount > *OpenEnded)
      Place = Last;
    else if (OpenEnded && U.Group &&
             conditions(U.FirstItem).take_front() ==
                 conditions(*OpenEnded).take_front())
      Place = GroupedWithLast;
    U.Stage = ((Section + Walls) * RankCount) + Place;
    U.Pinned |= Place == Last;
  }
}

void ProblemBuilder::applyPrecedence() {
  for (const OrderFact &Fact : Limits.Facts) {
    if (Fact.Is != OrderFact::Precedes)
      continue;
    for (const unsigned Earlier : ItemsNamed.lookup(Fact.First))
      for (const unsigned Later : ItemsNamed.lookup(Fact.Second))
        if (UnitOfItem[Earlier] < UnitOfItem[Later])
          Problem.Units[UnitOfItem[Later]].After.push_back(UnitOfItem[Earlier]);
  }
}

OrderProblem ProblemBuilder::build(ArrayRef<RecordId> Records) {
  for (const auto &[V, Id] : llvm::zip_equal(Problem.Variants, Records)) {
    measure(V, Id);
    joinNeighbours(V);
  }
  if (!Limits.DeclareIvars)
    freezeSynthesizedIvars(Records);
  applyPins();
  joinAcrossConditions();
  makeUnits();
  assignStages();
  applyPrecedence();
  return std::move(Problem);
}

OrderProblem constrain(const Items &Merged, ArrayRef<RecordId> Records,
                       const Restrictions &Limits, LayoutEngine &Engine) {
  return ProblemBuilder(Merged, Limits, Engine).build(Records);
}

/// Whether \p A is known to be written before \p B.
static bool isWrittenBefore(const Field &A, const Field &B) {
  auto Key = [](const Field &F) {
    return std::tuple(F.ObjC ? F.ObjC->Section : 0,
                      F.isSynthesized() || F.closesSection(),
                      F.Source.Position);
  };
  return Key(A) < Key(B);
}

Items mergeFields(ArrayRef<RecordId> Records, LayoutEngine &Engine) {
  struct Item {
    const Field *First;
    SmallVector<std::optional<unsigned>, 1> Indices;
  };
  std::list<Item> Sequence;
  std::map<std::pair<unsigned, StringRef>, std::list<Item>::iterator> Known;
  for (const auto &[Column, Id] : llvm::enumerate(Records)) {
    auto Next = Sequence.begin();
    for (const unsigned Index : Engine.compilerOrder(Id)) {
      const Field &F = Engine.record(Id).Fields[Index];
      const auto [It, IsNew] = Known.try_emplace({F.Source.Position, F.Name});
      if (IsNew) {
        while (Next != Sequence.end() && isWrittenBefore(*Next->First, F))
          ++Next;
        It->second = Sequence.insert(Next, {&F, {}});
        It->second->Indices.resize(Records.size());
      }
      It->second->Indices[Column] = Index;
      Next = std::next(It->second);
    }
  }

  Items Merged;
  Merged.Variants.resize(Records.size());
  for (const Item &Each : Sequence) {
    Merged.Fields.push_back(Each.First);
    for (auto [V, Index] : llvm::zip_equal(Merged.Variants, Each.Indices))
      V.Fields.push_back(Index);
  }
  return Merged;
}

} // namespace padlint
