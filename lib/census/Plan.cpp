// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "census/Plan.h"

#include "llvm/ADT/DenseMap.h"

namespace padlint {

static bool isWorthTaking(const PlanStep &Step, const Saving &Alone,
                          const Survey &Counted) {
  const Settings &Config = Counted.settings();
  if (Step.Kind == StepKind::WhatIf)
    return true;
  // These change how a program is written or built, which a trifle cannot pay.
  constexpr uint64_t LeastBytes = 16 << 10;
  const bool IsSweeping = llvm::is_contained(
      {StepKind::FlatContainer, StepKind::Pool, StepKind::Allocator},
      Step.Kind);
  const auto Least = std::max<uint64_t>(
      {1, Config.MinSaving,
       IsSweeping ? std::max(LeastBytes, Counted.peakFootprint() / 100) : 0});
  return std::cmp_greater_equal(Alone.total(), Least) &&
         (!Config.HeapOnly || Alone.OnHeap > 0);
}

std::vector<PlanStep> makePlan(const Survey &Counted,
                               std::vector<PossibleStep> Steps) {
  for (PossibleStep &Each : Steps) {
    const Saving Alone = Counted.savingOf(Each.Effect);
    Each.Shown.Saves = Alone.total();
    if (!isWorthTaking(Each.Shown, Alone, Counted))
      Each.Effect = {};
  }
  std::erase_if(Steps,
                [](const PossibleStep &Each) { return Each.Effect.empty(); });
  std::ranges::stable_sort(Steps, std::greater(), [](const PossibleStep &Each) {
    return Each.Shown.Saves;
  });

  // Each step prices again the blocks that it touches, under all steps so far.
  Scenario SoFar;
  llvm::DenseMap<const Holding *, int64_t> Saved;
  int64_t Together = 0;
  std::vector<PlanStep> Plan;
  for (PossibleStep &Each : Steps) {
    SoFar.combine(Each.Effect);
    const std::vector<const Holding *> Touched = Counted.touchedBy(Each.Effect);
    for (const auto [Held, Now] :
         llvm::zip_equal(Touched, Counted.savingsOn(Touched, SoFar)))
      Together += Now - std::exchange(Saved[Held], Now);
    Each.Shown.Together = Together;
    Plan.push_back(std::move(Each.Shown));
  }
  return Plan;
}

} // namespace padlint
