// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "advice/BaseOrder.h"

#include "model/Text.h"
#include "order/FewestMoves.h"
#include "llvm/ADT/SetVector.h"

namespace padlint {

/// \p Base's layouts, and then all the classes below them, the nearest first.
static llvm::SetVector<RecordId> findFamily(const Subject &Base,
                                            const AdviceContext &Around) {
  llvm::SetVector<RecordId> Family(Base.Records.begin(), Base.Records.end());
  for (size_t Next = 0; Next < Family.size(); ++Next)
    for (const RecordId Class : Around.Derived.lookup(Family[Next]))
      Family.insert(Class);
  return Family;
}

namespace {

/// The derived classes, each in its best order under one order of the base.
struct DerivedLayouts {
  std::map<RecordId, uint64_t> Sizes;
  std::map<RecordId, Revision> Orders;
};

} // namespace

static DerivedLayouts layOutDerived(const Subject &Base,
                                    const std::optional<Reordering> &Plan,
                                    const AdviceContext &Around) {
  const std::map<std::string, uint64_t> NoSuperclasses;
  const llvm::SetVector<RecordId> Family = findFamily(Base, Around);
  Program Scratch = copyWithParts(Family.getArrayRef(), Around.Source);
  for (const auto [Column, Id] : llvm::enumerate(Base.Records))
    if (Plan)
      Revision(*Plan, Column, Around.Source).applyTo(Scratch.Records.at(Id));

  DerivedLayouts Result;
  for (const RecordId Id : llvm::drop_begin(Family, Base.Records.size())) {
    Record &Class = Scratch.Records.at(Id);
    RuntimeLayouts Layouts(Scratch, NoSuperclasses);
    // One order must serve all the instantiations of a template.
    const std::optional<Reordering> Own =
        Class.TemplateName.empty() && !Around.Obstacles.contains(Class.Site)
            ? reorder(Id, {Around.Source.factsAbout(Class.Site), {}}, Layouts)
            : std::nullopt;
    Result.Sizes[Id] = (Own ? Layouts.layout(Id, Own->FieldOrders.front())
                            : Layouts.layout(Id))
                           .Size /
                       ByteBits;
    if (Own)
      (Result.Orders[Id] = Revision(*Own, 0, Scratch)).applyTo(Class);
  }
  return Result;
}

std::optional<BaseOrder> findBaseOrder(const Subject &Base,
                                       const AdviceContext &Around) {
  if (!Base.Written.CXX || Base.Written.CXX->OwnsTailPadding ||
      !Around.Derived.contains(Base.Records.front()))
    return std::nullopt;
  std::optional<Reordering> Plan =
      reorder(Base.Records, Base.Limits, Around.Layouts, Goal::DataEnd);
  if (!Plan)
    return std::nullopt;
  const DerivedLayouts Plain = layOutDerived(
      Base, reorder(Base.Records, Base.Limits, Around.Layouts), Around);
  DerivedLayouts Better = layOutDerived(Base, Plan, Around);

  std::set<std::string> Shrunk;
  for (const auto &[Id, Size] : Better.Sizes) {
    if (Size > Plain.Sizes.at(Id))
      return std::nullopt;
    if (Size < Plain.Sizes.at(Id))
      Shrunk.insert(formatv(
          "'{0}' goes from {1} bytes to {2}{3}", Around.Source.record(Id).Name,
          Around.Layouts.layout(Id).Size / ByteBits, Size,
          Better.Orders.contains(Id) ? " with a new order of its own" : ""));
  }
  if (Shrunk.empty())
    return std::nullopt;

  AdviceStep Step{.Fields = {},
                  .Message = "leave the padding at the end, where derived "
                             "classes can use it: ",
                  .Kind = StepKind::Reorder};
  for (const auto [F, IsMoved] :
       llvm::zip(Plan->Fields, findMoved(Plan->Order)))
    if (IsMoved)
      Step.Fields.push_back(F->Name);
  Step.Message += listSome(Shrunk);
  return BaseOrder{std::move(*Plan), std::move(Better.Orders), std::move(Step)};
}

} // namespace padlint
