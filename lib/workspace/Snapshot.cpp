// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "workspace/Snapshot.h"
#include "describe/Sharing.h"

namespace padlint {

Expected<std::unique_ptr<Snapshot>>
Snapshot::take(Analyser &Project, const Settings &Config, VendorFinder &Vendors,
               Overlay Text, llvm::function_ref<void(Program &)> Settle) {
  auto Result = std::make_unique<Snapshot>();
  Program &Source = Result->Source;
  Result->Text = std::move(Text);
  if (Error Failure = Project.run(Result->Text).moveInto(Source))
    return Failure;
  Settle(Source);
  for (auto Fact = Source.Facts.begin(); Fact != Source.Facts.end();) {
    if (Fact->Why && !Fact->isDeliberate())
      Result->UseFacts.insert(Source.Facts.extract(Fact++));
    else
      ++Fact;
  }
  Result->Failures = Project.failures();
  Result->Notes = readProjectNotes(Source, Config, Vendors, Result->Text);
  Result->Checked = lint(Source, Result->Notes, Config);
  return Result;
}

std::optional<Assumption> assumeOfBitFields(const Reordering &Plan,
                                            const Program &Source) {
  for (const auto &[Id, Order] : llvm::zip(Plan.Records, Plan.FieldOrders)) {
    const Record &R = Source.record(Id);
    if (const std::optional<FieldPair> Runs = findJoinedRuns(R, Order))
      return Assumption{
          {because(Code::JoinsBitFields, R.Fields[Runs->first].Name,
                   R.Fields[Runs->second].Name),
           R.Where}};
  }
  return std::nullopt;
}

void Snapshot::limit(Verdicts Found, const Settings &Config) {
  Source.Facts.merge(UseFacts);
  Source.Facts.merge(Found.Limits);
  Assumed = std::move(Found.Assumed);
  Patterned = std::move(Found.Patterned);
  Limited = lint(Source, Notes, Config);

  // Without leave to assume, the next best order keeps the bit-fields apart.
  const size_t FactCount = Source.Facts.size();
  for (const auto &[Site, Plan] : Limited.Plans) {
    const std::optional<Assumption> Made = assumeOfBitFields(Plan, Source);
    if (Made && Config.AllowsUnproven)
      Assumed[Site].push_back(*Made);
    else if (Made)
      Source.Facts.insert({.Site = Site,
                           .Is = OrderFact::SharedByThreads,
                           .Why = {Code::Unproven, {}, {Made->Place.Why}},
                           .Where = Made->Place.Where});
  }
  if (Source.Facts.size() != FactCount)
    Limited = lint(Source, Notes, Config);
}

ArrayRef<Assumption> Snapshot::assumptionsOf(SiteId Site) const {
  const auto Found = Assumed.find(Site);
  return Found == Assumed.end() ? ArrayRef<Assumption>()
                                : ArrayRef(Found->second);
}

std::optional<OrderFact> Snapshot::limitOf(SiteId Site) const {
  std::vector<OrderFact> Facts = Source.factsAbout(Site);
  std::erase_if(Facts, [](const OrderFact &Fact) { return !Fact.Why; });
  auto Weight = [](const OrderFact &Fact) {
    constexpr std::array Rising{OrderFact::SharedByThreads, OrderFact::Precedes,
                                OrderFact::Adjoins,         OrderFact::Aligned,
                                OrderFact::PinsThrough,     OrderFact::Frozen};
    return llvm::find(Rising, Fact.Is) - Rising.begin();
  };
  return Facts.empty()
             ? std::nullopt
             : std::optional(*std::ranges::max_element(Facts, {}, Weight));
}

} // namespace padlint
