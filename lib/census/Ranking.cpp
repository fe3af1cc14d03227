// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "census/Ranking.h"

namespace padlint {

Settings withoutThresholds(Settings Config) {
  Config.MinSaving = 0;
  Config.HeapOnly = false;
  return Config;
}

static std::string describeSaving(const Finding &F, const Survey &Counted) {
  if (const uint64_t Count = Counted.countAt(F.Site))
    return formatv("saves {0} bytes in all, on {1} {2}",
                   grouped(F.RealBytes.value_or(0)), grouped(Count),
                   Count == 1 ? "object" : "objects");
  return Counted.isPooled(F.RecordName)
             ? "it comes from a pool, in which the census cannot count; "
               "--count gives a figure"
             : "the census counted none on the heap or in static data";
}

void rankByRealBytes(const Survey &Counted, const Settings &Config,
                     std::vector<Finding> &Findings) {
  std::vector<Finding> Kept;
  for (Finding &F : Findings) {
    if (F.Broken == Rule::Padding) {
      const Saving Real = Counted.savingOf({F.Site});
      if (Real.total() < Config.MinSaving || (Config.HeapOnly && !Real.OnHeap))
        continue;
      F.RealBytes = Real.total();
      F.Notes.insert(F.Notes.begin(),
                     Reason::verbatim(describeSaving(F, Counted)));
    }
    Kept.push_back(std::move(F));
  }
  // What fails a gate, and has no such figure, stays in front.
  std::ranges::stable_sort(Kept, std::greater(), [](const Finding &F) {
    return F.RealBytes.value_or(UINT64_MAX);
  });
  Findings = std::move(Kept);
}

std::set<std::pair<std::string, std::string>> findLargest(const Report &Results,
                                                          size_t Count) {
  std::vector<Tally> Largest = Results.Counted->Records;
  std::ranges::stable_sort(Largest, std::greater(), &Tally::Bytes);
  std::set<std::pair<Location, StringRef>> Chosen;
  for (const Tally &Each : ArrayRef(Largest).take_front(Count))
    if (Each.Bytes)
      Chosen.emplace(Each.Where, Each.Name);
  std::set<std::pair<std::string, std::string>> Names;
  for (const Entry &E : Results.Records)
    if (Chosen.contains({E.Where, E.Name}))
      Names.emplace(E.Where.File, E.writtenName());
  return Names;
}

void priceAdvice(const Survey *Counted, const Settings &Config,
                 std::vector<RecordAdvice> &All) {
  for (RecordAdvice &Each : All) {
    for (auto [Given, Changed, Applied, OldSize] : llvm::zip_equal(
             Each.Advised, Each.Changed, Each.Applied.Records, Each.OldSizes)) {
      if (!Given)
        continue;
      const Saving Real = Counted ? Counted->savingOf(Changed) : Saving();
      if (Counted) {
        Given->RealBytes = Real.total();
        Given->AppliedBytes = Counted->savingOf(Applied).total();
      }
      if (Given->Steps.back().Kind != StepKind::FalseSharing &&
          (Given->RealBytes.value_or(OldSize - Given->Size) <
               Config.MinSaving ||
           (Config.HeapOnly && !(Counted ? Real.OnHeap : Given->HeapBytes))))
        Given.reset();
    }
  }
}

} // namespace padlint
