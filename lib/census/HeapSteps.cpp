// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The steps of a plan that change how blocks are allocated.

#include "census/Plan.h"
#include "llvm/ADT/StringMap.h"

namespace padlint {

/// Fewer objects say little about the next run.
static constexpr uint64_t FewestContainers = 100;
static constexpr uint64_t FewestPooledBlocks = 1000;
/// An insertion into a longer vector moves too many elements.
static constexpr uint64_t LongestFlatContainer = 32;

/// What could stand in for the container \p R, and at what cost. Empty unless
/// it is a standard one that has a node for each element.
static StringRef flatFormOf(const Record &R) {
  StringRef Name = R.TemplateName;
  if (!Name.consume_front("std::"))
    return "";
  if (Name == "list" || Name == "forward_list")
    return "Use a vector. An insertion before the end then moves the elements "
           "after it, and any insertion may invalidate their addresses and "
           "iterators.";
  Name.consume_front("unordered_");
  Name.consume_front("multi");
  if (Name == "map" || Name == "set")
    return "Use a sorted vector, such as a flat_map or a flat_set. A lookup is "
           "then a binary search, and an insertion or a removal takes linear "
           "time and invalidates the elements' addresses and iterators.";
  return "";
}

/// Whether \p Container has an allocator for \p Node. A container of containers
/// has nodes of two types under one member.
static bool allocates(const Record &Container, const Record &Node,
                      const Program &Source) {
  return StringRef(Container.Name).contains("<" + Node.Name) ||
         llvm::any_of(Container.parts(), [&](RecordId Part) {
           return allocates(Source.record(Part), Node, Source);
         });
}

static std::optional<PossibleStep> flatten(Survey &Counted, RecordId Id,
                                           const Field &F,
                                           ArrayRef<const Holding *> Held) {
  const Program &Source = Counted.source();
  const Record &R = Source.record(Id);
  const Record &Container = Source.record(F.Ty.Value);
  Flattening Flat{Counted.countOf(Id)};
  Scenario Effect;
  std::vector<const Holding *> Nodes;
  for (const Holding *Each : Held) {
    if (Each->head() && Each->isOneToABlock() &&
        allocates(Container, Source.record(Each->head()), Source)) {
      Nodes.push_back(Each);
      Flat.Elements += Each->Extent.Count;
    } else if (!Each->Contents.empty() &&
               Each->Contents.front().Ty.isScalar(Scalar::Pointer) &&
               StringRef(Container.TemplateName)
                   .starts_with("std::unordered_")) {
      Effect.Flattened[Each] = {};
    }
  }
  if (Flat.Elements < FewestContainers ||
      Flat.Elements > LongestFlatContainer * Flat.Containers)
    return std::nullopt;
  for (const Holding *Each : Nodes)
    Effect.Flattened[Each] = Flat;

  // A vector is three pointers.
  Record Changed = R;
  Field &Vector = Changed.Fields[&F - R.Fields.data()];
  Vector.TypeName = "std::vector";
  Vector.Ty = {Type::Builtin,
               static_cast<uint64_t>(Scalar::Pointer),
               0,
               {{TypeLayer::Array, 3}}};
  const Revision &Change = Effect.Revisions[tallyKeyOf(R)] = {R, Changed};
  return PossibleStep{
      {.Kind = StepKind::FlatContainer,
       .RecordName = R.Name,
       .Where = R.Where,
       .Fields = {F.Name},
       .Message = formatv(
           "These {0} containers hold {1:f1} elements on average, each in a "
           "block of {2} bytes. {3}",
           grouped(Flat.Containers),
           static_cast<double>(Flat.Elements) /
               static_cast<double>(Flat.Containers),
           Counted.footprintOf(*Nodes.front()) / Nodes.front()->Extent.Count,
           flatFormOf(Container)),
       .Layout = arrangeRevised(Id, Change, Source, Counted.settings())},
      std::move(Effect)};
}

static void addFlatContainers(Survey &Counted,
                              std::vector<PossibleStep> &Into) {
  const Program &Source = Counted.source();
  llvm::StringMap<std::vector<const Holding *>> ByMember;
  for (const Holding &Each : Counted.holdings())
    if (!Each.Member.empty())
      ByMember[Each.Member].push_back(&Each);

  for (const RecordId Id : Counted.selectedRecords()) {
    const Record &R = Source.record(Id);
    for (const Field &F : R.Fields) {
      if (Counted.countOf(Id) < FewestContainers || F.Ty.Core != Type::Record ||
          F.Ty.outerLayer() || flatFormOf(Source.record(F.Ty.Value)).empty())
        continue;
      // Another layout of the record finds nothing left.
      const std::vector<const Holding *> Held =
          std::exchange(ByMember[R.Name + "::" + F.Name], {});
      if (std::optional<PossibleStep> Step = flatten(Counted, Id, F, Held))
        Into.push_back(std::move(*Step));
    }
  }
}

/// The step for the blocks \p Held, which have one record and one size.
static PlanStep describePool(Survey &Counted, ArrayRef<const Holding *> Held,
                             uint64_t Count) {
  const Holding &Largest = **std::ranges::max_element(
      Held, {}, [](const Holding *Each) { return Each->Extent.Count; });
  const Record &R = Counted.source().record(Largest.head());
  PlanStep Step{.Kind = StepKind::Pool, .RecordName = R.Name, .Where = R.Where};
  StringRef How = "Take them from a pool";
  if (R.isReportable(Counted.settings().SystemHeaders)) {
    Arrangement &Layout = Step.Layout.emplace(arrangeRevised(
        Largest.head(), {}, Counted.source(), Counted.settings()));
    Layout.Heap = {"pool", Layout.Size, Layout.Size, Layout.Size};
  } else {
    // A library's node or control block is known by where the project makes it.
    const auto [Holder, Member] = StringRef(Largest.Member).rsplit("::");
    Step.RecordName = Member.empty() ? R.Name : Holder.str();
    if (!Member.empty())
      Step.Fields = {Member.str()};
    Step.Where = Largest.Where;
    // std::pmr's pools will not do: their chunks double, and can waste more.
    How = "Give their container or smart pointer an allocator that cuts blocks "
          "of "
          "this size from chunks of a fixed size";
  }
  Step.Message = formatv(
      "These {0} blocks have {1} bytes each, and take {2}. {3}. A pool keeps "
      "freed blocks for this use alone, and needs a lock if threads share it.",
      grouped(Count), Largest.Extent.meanSize(),
      Counted.footprintOf(Largest) / Largest.Extent.Count, How);
  return Step;
}

static void addPools(Survey &Counted, std::vector<PossibleStep> &Into) {
  std::map<std::pair<TallyKey, uint64_t>, std::vector<const Holding *>> BySize;
  for (const Holding &Each : Counted.holdings()) {
    if (!Each.isOnHeap() || !Each.head() || !Each.isOneToABlock())
      continue;
    // Objective-C's runtime allocates its objects itself.
    const Record &R = Counted.source().record(Each.head());
    if (!R.ObjC && Counted.isSelected(R))
      BySize[{tallyKeyOf(R), Each.Extent.meanSize()}].push_back(&Each);
  }
  std::map<TallyKey, unsigned> SizeCounts;
  for (const auto &[Key, Size] : llvm::make_first_range(BySize))
    ++SizeCounts[Key];
  for (const auto &[Key, Held] : BySize) {
    // Where the data decides the size, as for strings, no one pool would serve.
    if (SizeCounts[Key.first] > 1 &&
        Key.second > Counted.sizes().sizeOf(Held.front()->head()))
      continue;
    uint64_t Count = 0;
    for (const Holding *Each : Held)
      Count += Each->Extent.Count;
    Scenario Effect;
    Effect.Pooled = {Held.begin(), Held.end()};
    if (Count >= FewestPooledBlocks)
      Into.push_back({describePool(Counted, Held, Count), std::move(Effect)});
  }
}

static void addAllocator(Survey &Counted, std::vector<PossibleStep> &Into) {
  std::optional<PossibleStep> Best;
  int64_t MostSaved = 0;
  for (const Allocator Kind : replacementAllocators(Counted.target())) {
    Scenario Effect;
    Effect.OtherHeap = Heap(Kind, Counted.target());
    const int64_t Saves = Counted.savingOf(Effect).total();
    if (Saves <= MostSaved)
      continue;
    MostSaved = Saves;
    Best = {
        {.Kind = StepKind::Allocator,
         .Message = formatv(
             "Link with {0}, whose blocks fit these sizes better. The figure "
             "leaves out an allocator's own tables and free blocks, so "
             "compare the resident memory too.",
             nameOf(Kind))},
        std::move(Effect)};
  }
  if (Best)
    Into.push_back(std::move(*Best));
}

void addHeapSteps(Survey &Counted, std::vector<PossibleStep> &Into) {
  addFlatContainers(Counted, Into);
  addPools(Counted, Into);
  if (Counted.settings().Only.empty())
    addAllocator(Counted, Into);
}

} // namespace padlint
