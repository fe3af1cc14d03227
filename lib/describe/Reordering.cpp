// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "describe/Reordering.h"
#include "describe/Sharing.h"
#include "order/FewestMoves.h"
#include "order/Optimiser.h"
#include "llvm/ADT/Sequence.h"

namespace padlint {

namespace {

/// Takes the end of a record's data for its size.
class DataEndPlacer final : public ForwardingPlacer {
public:
  using ForwardingPlacer::ForwardingPlacer;

  uint64_t size(const Cursor &At) const override { return At.DataEnd; }
  uint64_t sizeAtLeast(const Cursor &, uint64_t DataEnd,
                       uint64_t) const override {
    return DataEnd;
  }
};

class Reorderer {
public:
  Reorderer(ArrayRef<RecordId> Records, RuntimeLayouts &Layouts, Goal Aim);

  /// Adds to \p Limits what it takes to keep threads apart.
  Reordering solve(Restrictions &Limits) const;
  bool hasField(llvm::function_ref<bool(const Field *)> Test) const {
    return llvm::any_of(Merged.Fields, Test);
  }
  bool crossesAccess(const Reordering &Plan) const;
  void declareFewestIvars(Reordering &Plan) const;
  std::optional<unsigned> firstPrivateSection() const;

private:
  Reordering search(const Restrictions &Limits) const;
  FieldOrder sortUndeclared(size_t Column, ArrayRef<unsigned> Declared) const;
  uint64_t price(size_t Column, const FieldOrder &Order) const;

  ArrayRef<RecordId> Records;
  RuntimeLayouts &Layouts;
  LayoutEngine &Engine;
  Items Merged;
  std::vector<std::unique_ptr<FieldPlacer>> Placers;
};

} // namespace

Reorderer::Reorderer(ArrayRef<RecordId> Records, RuntimeLayouts &Layouts,
                     Goal Aim)
    : Records(Records), Layouts(Layouts), Engine(Layouts.engine()),
      Merged(mergeFields(Records, Engine)) {
  for (auto [Id, V] : llvm::zip_equal(Records, Merged.Variants)) {
    if (Engine.record(Id).ObjC)
      Placers.push_back(Layouts.loader(Id).placer(Aim == Goal::DataEnd));
    else if (Aim == Goal::DataEnd)
      Placers.push_back(std::make_unique<DataEndPlacer>(Engine.placer(Id)));
    else
      Placers.push_back(Engine.placer(Id));
    V.Placer = Placers.back().get();
  }
}

Reordering Reorderer::solve(Restrictions &Limits) const {
  Reordering Plan = search(Limits);
  const uint64_t Least = Plan.Total;
  while (Plan.Total <= Limits.LargestOfUse) {
    std::optional<OrderFact> Remedy = findSharing(Plan, Limits, Layouts);
    if (!Remedy)
      break;
    Limits.Facts.push_back(std::move(*Remedy));
    Plan = search(Limits);
  }
  // A remedy may rule out more than it must.
  Plan.Minimal &= Plan.Total == Least;
  return Plan;
}

Reordering Reorderer::search(const Restrictions &Limits) const {
  OrderProblem Problem = constrain(Merged, Records, Limits, Engine);
  Problem.LargestOfUse = Limits.LargestOfUse;
  // A step costs a placement per layout, and a template can have hundreds.
  StepLimits Steps;
  const uint64_t Weight = llvm::divideCeil(Records.size(), 16);
  Steps.ForSize /= Weight;
  Steps.ForMoves /= Weight;
  Solution Found = findOrder(Problem, Steps);

  Reordering Plan{
      Records.vec(), {},          Merged.Fields, std::move(Found.Items), {},
      Found.Total,   Found.Moves, Found.Minimal};
  for (const Variant &V : Problem.Variants)
    Plan.FieldOrders.push_back(V.fieldOrder(Plan.Order));
  return Plan;
}

bool Reorderer::crossesAccess(const Reordering &Plan) const {
  return llvm::any_of(
      llvm::zip_equal(Plan.Order, Merged.Fields), [&](const auto &Pair) {
        const auto [Item, Written] = Pair;
        return !Written->ObjC &&
               Merged.Fields[Item]->Visibility != Written->Visibility;
      });
}

/// The fields of \p Declared, and then the rest as the compiler sorts them.
FieldOrder Reorderer::sortUndeclared(size_t Column,
                                     ArrayRef<unsigned> Declared) const {
  FieldOrder Order = Merged.Variants[Column].fieldOrder(Declared);
  const llvm::DenseSet<unsigned> Placed(Order.begin(), Order.end());
  llvm::copy_if(Engine.compilerOrder(Records[Column]),
                std::back_inserter(Order),
                [&](unsigned Index) { return !Placed.contains(Index); });
  return Order;
}

uint64_t Reorderer::price(size_t Column, const FieldOrder &Order) const {
  Cursor At = Placers[Column]->start();
  for (const unsigned Index : Order)
    Placers[Column]->place(At, Index);
  return Placers[Column]->size(At);
}

void Reorderer::declareFewestIvars(Reordering &Plan) const {
  auto IsSynthesized = [&](unsigned Item) {
    return Merged.Fields[Item]->isSynthesized();
  };
  ArrayRef<unsigned> Declared = Plan.Order;
  while (IsSynthesized(Declared.back()) && Declared.size() > 1)
    Declared = Declared.drop_back();

  // Declaring the whole order always works; a prefix of it usually does.
  for (;; Declared = ArrayRef(Plan.Order).take_front(Declared.size() + 1)) {
    auto IsAsSmall = [&](size_t Column) {
      return price(Column, sortUndeclared(Column, Declared)) <=
             price(Column, Plan.FieldOrders[Column]);
    };
    if (llvm::all_of(llvm::seq(Records.size()), IsAsSmall))
      break;
  }
  for (const size_t Column : llvm::seq(Records.size()))
    Plan.FieldOrders[Column] = sortUndeclared(Column, Declared);
  // An ivar stays in its extension unless one of a later section precedes it.
  unsigned Section = 0;
  bool InImplementation = false;
  for (const unsigned Item : Declared) {
    const Field *F = Merged.Fields[Item];
    if (!F->ObjC)
      continue;
    InImplementation |= F->ObjC->Section < Section ||
                        F->ObjC->Origin >= IvarOrigin::Implementation;
    Section = F->ObjC->Section;
    if (InImplementation && F->ObjC->Origin != IvarOrigin::Implementation)
      Plan.Declare.push_back(F);
  }
  std::sort(Plan.Order.begin() + static_cast<ptrdiff_t>(Declared.size()),
            Plan.Order.end());
  Plan.Moves = countMoves(Plan.Order);
}

/// The first of the extensions, at the end of the layout, that only the file of
/// the @implementation can see.
std::optional<unsigned> Reorderer::firstPrivateSection() const {
  const std::optional<ObjCTraits> &Class = Engine.record(Records.front()).ObjC;
  if (!Class || !Class->Implementation)
    return std::nullopt;
  std::optional<unsigned> First;
  for (const Field *F : Merged.Fields) {
    if (!F->ObjC || F->ObjC->Origin != IvarOrigin::Extension)
      continue;
    if (F->ObjC->File != Class->Implementation->File || F->closesSection() ||
        !F->Source.Conditions.empty())
      return std::nullopt;
    First = First.value_or(F->ObjC->Section);
  }
  return First;
}

std::optional<Reordering> reorder(ArrayRef<RecordId> Records,
                                  Restrictions Limits, RuntimeLayouts &Layouts,
                                  Goal Aim) {
  const Reorderer Planner(Records, Layouts, Aim);
  if (!Planner.hasField([](const Field *) { return true; }))
    return std::nullopt;
  Reordering Plan = Planner.solve(Limits);

  if (Planner.crossesAccess(Plan)) {
    Limits.KeepAccessSections = true;
    if (Reordering Within = Planner.solve(Limits); Within.Total == Plan.Total) {
      Within.Minimal = Plan.Minimal;
      Plan = std::move(Within);
    }
  }
  auto TryDeclaring = [&] {
    Reordering Declaring = Planner.solve(Limits);
    Plan.Minimal = Declaring.Minimal;
    if (Declaring.Total < Plan.Total) {
      Planner.declareFewestIvars(Declaring);
      Plan = std::move(Declaring);
    }
  };
  Limits.DeclareIvars = true;
  if (Planner.hasField([](const Field *F) { return F->isSynthesized(); }))
    TryDeclaring();
  Limits.MergedSection = Planner.firstPrivateSection();
  if (Limits.MergedSection)
    TryDeclaring();
  return Plan.Moves ? std::optional(std::move(Plan)) : std::nullopt;
}

} // namespace padlint
