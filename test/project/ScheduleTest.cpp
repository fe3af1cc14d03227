// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "project/Schedule.h"
#include "llvm/ADT/Sequence.h"
#include <gmock/gmock.h>
#include <random>

using testing::ElementsAre;
using testing::UnorderedElementsAreArray;

namespace padlint {
namespace {

TEST(Schedule, KeepsNeighboursOnOneWorker) {
  Schedule Jobs(6);
  std::vector First{Jobs.take(0)};
  std::vector Second{Jobs.take(0)};
  while (!Jobs.empty()) {
    First.push_back(Jobs.take(First.back() + 1));
    Second.push_back(Jobs.take(Second.back() + 1));
  }
  EXPECT_THAT(First, ElementsAre(0, 1, 2));
  EXPECT_THAT(Second, ElementsAre(3, 4, 5));
}

TEST(Schedule, GivesEachJobOnceWhateverTheWorkersPace) {
  for (const size_t JobCount : llvm::seq<size_t>(40)) {
    std::mt19937 Random(JobCount);
    Schedule Jobs(JobCount);
    std::vector<size_t> Wanted(1 + (Random() % 8));
    std::vector<size_t> Given;
    while (!Jobs.empty()) {
      size_t &Next = Wanted[Random() % Wanted.size()];
      Next = Given.emplace_back(Jobs.take(Next)) + 1;
    }
    EXPECT_THAT(
        Given, UnorderedElementsAreArray(llvm::to_vector(llvm::seq(JobCount))));
  }
}

} // namespace
} // namespace padlint
