// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "generator/Differential.h"
#include "support/Sandbox.h"
#include <gmock/gmock.h>

namespace padlint {

TEST(Differential, AgreesWithClangAndBruteForceOnEveryTarget) {
  Score Total;
  for (uint64_t Seed = 0; Seed < 6 * differentialTargets().size(); ++Seed)
    checkSeed(Seed, Total);
  EXPECT_TRUE(Total.Failures.empty()) << Total.Failures.front();
  EXPECT_GT(Total.BruteForced, 1000U);
  EXPECT_GT(Total.Recompiled, 1000U);
}

TEST(Differential, AgreesWithTheRealGCC) {
  if (!Sandbox().has("g++"))
    GTEST_SKIP() << "needs g++";
  Score Total;
  for (uint64_t Seed = 0; Seed < 12; ++Seed)
    checkSeedWithGCC(Seed, "gcc", Total);
  EXPECT_TRUE(Total.Failures.empty()) << Total.Failures.front();
  EXPECT_GT(Total.Records, 10 * Total.Doubted);
}

} // namespace padlint
