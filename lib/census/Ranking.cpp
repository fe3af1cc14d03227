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

} // namespace padlint
