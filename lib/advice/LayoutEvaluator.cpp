// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "advice/LayoutEvaluator.h"
#include "advice/Revision.h"
#include "rules/TypeLayout.h"
#include "llvm/ADT/StringSet.h"

namespace padlint {

LayoutEvaluator::LayoutEvaluator(
    const Subject &S, const Program &Source,
    const std::map<std::string, uint64_t> &SuperclassSizes)
    : S(S), Scratch(copyWithParts(S.Records, Source)),
      Layouts(Scratch, SuperclassSizes) {}

static Type scalarType(Scalar Kind) {
  return {Type::Builtin, static_cast<uint64_t>(Kind), 0, {}};
}

void LayoutEvaluator::apply(const Choice &Chosen, Field &F, Record &Holder) {
  const size_t Index = &F - Holder.Fields.data();
  switch (Chosen.What->Kind) {
  case StepKind::UnusedField:
  case StepKind::IntoBase:
    Holder.Fields.erase(Holder.Fields.begin() + Index);
    return;
  case StepKind::ColdField:
    F.Ty = scalarType(Scalar::Pointer);
    F.TypeName += " *";
    return;
  case StepKind::OptionalFlags: {
    const TypeLayout Whole =
        layOutType(F.Ty, Scratch.targetOf(Holder), Layouts.engine());
    Field Flag = F;
    Flag.Name += " (flag)";
    Flag.Ty = scalarType(Scalar::Bool);
    F.Ty = {Type::Opaque, Whole.Size - Whole.Align, Whole.Align, {}};
    Holder.Fields.insert(Holder.Fields.begin() + Index + 1, std::move(Flag));
    return;
  }
  default:
    if (Chosen.How->Type)
      F.Ty = scalarType(*Chosen.How->Type);
    F.BitWidth = Chosen.How->Width;
  }
}

const Prototype &LayoutEvaluator::build(ArrayRef<Choice> Choices,
                                        uint64_t LargestOfUse) {
  const auto [Known, IsNew] = Built.try_emplace(Choices.vec());
  auto &[Result, Limit] = Known->second;
  if (IsNew || (Result.Total > Limit && LargestOfUse > Limit))
    Known->second = {price(Choices, LargestOfUse), LargestOfUse};
  return Result;
}

Prototype LayoutEvaluator::price(ArrayRef<Choice> Choices,
                                 uint64_t LargestOfUse) {
  Restrictions Limits = S.Limits;
  Limits.LargestOfUse = LargestOfUse * ByteBits;
  bool JoinsBits = false;
  for (const auto &[What, How] : Choices) {
    JoinsBits |= How->Width && !How->Caveat.empty();
    if (What->Kind == StepKind::ConstructionOrder)
      std::erase_if(Limits.Facts, std::mem_fn(&OrderFact::IsOfLifetimes));
  }
  // Only a step that says so may bring bit-fields together.
  if (JoinsBits)
    std::erase_if(Limits.Facts, [](const OrderFact &Fact) {
      return Fact.Is == OrderFact::SharedByThreads;
    });
  else
    Limits.Facts.push_back({.Is = OrderFact::SharedByThreads});

  std::vector<RecordId> Trials;
  for (const RecordId Id : S.Records) {
    Record Changed = Scratch.record(Id);
    llvm::StringSet<> Done;
    for (const Choice &Chosen : Choices)
      for (const std::string &Name : Chosen.What->Fields)
        if (Done.insert(Name).second)
          apply(Chosen, *std::ranges::find(Changed.Fields, Name, &Field::Name),
                Changed);
    Trials.push_back(stableHash(Id, Scratch.Records.size()));
    Scratch.Records.emplace(Trials.back(), std::move(Changed));
  }

  const std::optional<Reordering> Plan =
      reorder(Trials, std::move(Limits), Layouts);
  Prototype Result;
  for (const auto [Column, Id] : llvm::enumerate(Trials)) {
    const FieldOrder Order =
        Plan ? Plan->FieldOrders[Column] : Layouts.engine().compilerOrder(Id);
    Result.Sizes.push_back(Layouts.layout(Id, Order).Size / ByteBits);
    Result.Total += Result.Sizes.back();
    Record &Ordered = Result.Records.emplace_back(Scratch.record(Id));
    for (auto [F, Index] : llvm::zip_equal(Ordered.Fields, Order))
      F = Scratch.record(Id).Fields[Index];
  }
  if (Plan)
    Result.Order = Plan->Order;
  return Result;
}

} // namespace padlint
