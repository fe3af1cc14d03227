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
    return formatv("saves {0}{1} bytes in all, on {2} {3}",
                   F.IsHeapUnknown ? "at least " : "",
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
      const Saving Real = Counted.savingOf(Counted.withOrders({F.Site}));
      if (Real.bytes() < Config.MinSaving ||
          (Config.HeapOnly && Real.OnHeap <= 0))
        continue;
      F.RealBytes = Real.bytes();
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

void priceAdvice(const Survey &Objects, bool IsCounted, const Settings &Config,
                 std::vector<RecordAdvice> &All) {
  for (RecordAdvice &Each : All) {
    const Scenario Best = Objects.withAdvice(Each, Each.Best);
    const Scenario Applied = Objects.withAdvice(Each, Each.Applied);
    for (auto [Given, Id, Changed, OldSize] : llvm::zip_equal(
             Each.Advised, Each.Records, Each.Best.Records, Each.OldSizes)) {
      if (!Given)
        continue;
      // Each instantiation of a template has a figure of its own.
      auto SavingOf = [&](Scenario Changes) {
        std::erase_if(Changes.Revisions, [&](const auto &Change) {
          return Change.first.first == Each.Site &&
                 Change.first.second != Changed.Name;
        });
        return Objects.savingOf(Changes);
      };
      if (Objects.isNeverOnHeap(Id))
        Given->HeapBytes = 0;
      bool SavesHeap = Given->HeapBytes;
      if (IsCounted) {
        const Saving Real = SavingOf(Best);
        Given->RealBytes = Real.bytes();
        Given->AppliedBytes = SavingOf(Applied).bytes();
        SavesHeap = Real.OnHeap > 0;
      }
      // A record that keeps its size gets advice for the sake of others.
      const bool IsForOthers =
          !Given->Steps.empty() &&
          (Given->Steps.back().Kind == StepKind::FalseSharing ||
           (Given->Steps.back().Kind == StepKind::Reorder && !IsCounted));
      if (!IsForOthers && (Given->RealBytes.value_or(OldSize - Given->Size) <
                               Config.MinSaving ||
                           (Config.HeapOnly && !SavesHeap)))
        Given.reset();
    }
  }
}

} // namespace padlint
