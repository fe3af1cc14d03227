// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The steps of a plan that change the fields of a record.

#include "advice/Obstacles.h"
#include "advice/WhatIf.h"
#include "census/Plan.h"
#include "census/Ranking.h"
#include "lint/Lint.h"
#include "order/FewestMoves.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

/// A step of \p Kind that has \p Effect, shown by the one of \p Layouts that
/// has the most objects. Nothing if none has any.
static std::optional<PossibleStep> startStep(Survey &Counted, StepKind Kind,
                                             ArrayRef<RecordId> Layouts,
                                             Scenario Effect) {
  const Program &Source = Counted.source();
  const RecordId *Shown =
      std::ranges::max_element(Layouts, {}, [&](RecordId Id) {
        return std::pair(Counted.has(Id), Counted.countOf(Id));
      });
  if (!Counted.has(*Shown) ||
      (Kind != StepKind::WhatIf && Counted.touchedBy(Effect).empty()))
    return std::nullopt;
  const Record &R = Source.record(*Shown);
  PlanStep Step{.Kind = Kind, .RecordName = R.Name, .Where = R.Where};
  Step.Layout = arrangeRevised(*Shown, Effect.Revisions[tallyKeyOf(R)], Source,
                               Counted.settings());
  if (const uint64_t Size = Counted.sizes().sizeOf(*Shown);
      Size != Step.Layout->Size)
    Step.Message =
        formatv("It goes from {0}{1} bytes to {0}{2}. ",
                Counted.sizes().unseenClass(*Shown).empty() ? "" : "at least ",
                Size, Step.Layout->Size);
  return PossibleStep{std::move(Step), std::move(Effect)};
}

static std::string describeOrder(const Arrangement &Layout) {
  constexpr size_t LongestListed = 16;
  std::vector<StringRef> Names;
  for (const Member &Each : Layout.Members)
    if (Each.Kind == SlotKind::Field)
      Names.emplace_back(Each.Name);
  return Names.size() > LongestListed
             ? "Put its fields in the order that --format=html shows."
             : "Put its fields in the order " + llvm::join(Names, ", ") + ".";
}

void addOrderSteps(Survey &Counted, ArrayRef<Finding> Findings,
                   const std::map<SiteId, FixProspect> &Prospects,
                   std::vector<PossibleStep> &Into) {
  for (const Finding &F : Findings) {
    if (F.Broken != Rule::Padding)
      continue;
    const Reordering &Plan = Counted.orders().at(F.Site);
    std::optional<PossibleStep> Step = startStep(
        Counted, StepKind::Reorder, Plan.Records, Counted.withOrders({F.Site}));
    if (!Step)
      continue;
    PlanStep &Shown = Step->Shown;
    for (const auto [Each, IsMoved] :
         llvm::zip(Plan.Fields, findMoved(Plan.Order)))
      if (IsMoved)
        Shown.Fields.push_back(Each->Name);
    Shown.Message += describeOrder(*Shown.Layout);
    if (const auto Found = Prospects.find(F.Site); Found != Prospects.end())
      Shown.Fix = Found->second;
    else if (F.Obstacle)
      Shown.Fix.Obstacle = {F.Obstacle};
    Into.push_back(std::move(*Step));
  }
}

static std::optional<PossibleStep> adviceStep(Survey &Counted,
                                              const RecordAdvice &Given,
                                              const Prototype &Result,
                                              std::vector<AdviceStep> Changes) {
  if (Changes.empty())
    return std::nullopt;
  std::optional<PossibleStep> Step =
      startStep(Counted, Changes.front().Kind, Given.Records,
                Counted.withAdvice(Given, Result));
  if (!Step)
    return std::nullopt;
  PlanStep &Shown = Step->Shown;
  for (const AdviceStep &Each : Changes) {
    llvm::append_range(Shown.Fields, Each.Fields);
    Shown.Message +=
        formatv("For {0}, {1}. ", llvm::join(Each.Fields, ", "), Each.Message);
  }
  if (Result.Order.empty())
    Shown.Message.pop_back();
  else
    Shown.Message += describeOrder(*Shown.Layout);
  return Step;
}

void addAdviceSteps(Survey &Counted, ArrayRef<RecordAdvice> All,
                    std::vector<PossibleStep> &Into) {
  for (const RecordAdvice &Given : All) {
    if (Given.Obstacle && !isOnlyPublic(Given.Obstacle->Why))
      continue;
    // A bolder step is listed only if it saves more than a gentler one.
    int64_t ToBeat = Counted.savingOf(Counted.withOrders({Given.Site})).total();
    auto Add = [&](std::optional<PossibleStep> Step, FixProspect Fix) {
      const int64_t Saves = Step ? Counted.savingOf(Step->Effect).total() : 0;
      if (!Step || Saves <= ToBeat)
        return;
      ToBeat = Saves;
      Step->Shown.Fix = std::move(Fix);
      Into.push_back(std::move(*Step));
    };
    Add(adviceStep(Counted, Given, Given.Applied, Given.AppliedSteps),
        {"padlint fix --narrow", /*IsProven=*/true});
    Add(adviceStep(Counted, Given, Given.Best, Given.BestSteps),
        {Given.IsWritable ? "padlint fix --narrow --allow=unproven" : "",
         /*IsProven=*/false, Given.Obstacle});
  }
}

Error addWhatIfSteps(Survey &Counted, ArrayRef<std::string> Wishes,
                     const SourceNotes &Notes,
                     std::vector<PossibleStep> &Into) {
  if (Wishes.empty())
    return Error::success();
  const Program &Source = Counted.source();
  Program Imagined;
  Imagined.Targets = Source.Targets;
  Imagined.Records = Source.Records;
  Imagined.Observed = Source.Observed;
  Imagined.Facts = Source.Facts;
  if (Error Failure = imagine(Wishes, Imagined))
    return Failure;
  Settings Config = withoutThresholds(Counted.settings());
  Config.Only = {};
  const std::map<SiteId, Reordering> Orders =
      lint(Imagined, Notes, Config).Plans;

  std::map<StringRef, std::vector<Wish>> ByRecord;
  for (const std::string &Each : Wishes)
    ByRecord[parseWish(Each).RecordName].push_back(parseWish(Each));
  for (const auto &[Name, Own] : ByRecord) {
    std::vector<RecordId> Layouts;
    Scenario Effect;
    for (const auto &[Id, R] : Source.Records) {
      if (!R.isCalled(Name) || !Counted.has(Id))
        continue;
      Layouts.push_back(Id);
      Revision &Change = Effect.Revisions[tallyKeyOf(R)];
      if (const auto Order = Orders.find(R.Site); Order != Orders.end())
        for (const auto [Column, Planned] :
             llvm::enumerate(Order->second.Records))
          if (Planned == Id)
            Change.combine({Order->second, Column, Imagined});
      Change.combine({R, Imagined.record(Id)});
    }
    std::optional<PossibleStep> Step =
        Layouts.empty()
            ? std::nullopt
            : startStep(Counted, StepKind::WhatIf, Layouts, std::move(Effect));
    if (!Step)
      continue;
    for (const Wish &Each : Own) {
      Step->Shown.Fields.push_back(Each.FieldName.str());
      Step->Shown.Message +=
          Each.TypeName.empty()
              ? formatv("Remove {0}. ", Each.FieldName).str()
              : formatv("Make {0} '{1}'. ", Each.FieldName, Each.TypeName)
                    .str();
    }
    Step->Shown.Message += describeOrder(*Step->Shown.Layout);
    Into.push_back(std::move(*Step));
  }
  return Error::success();
}

} // namespace padlint
