// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "project/Schedule.h"
#include <algorithm>
#include <cassert>
#include <numeric>

namespace padlint {

Schedule::Schedule(size_t JobCount) {
  if (JobCount)
    Runs[0] = JobCount;
}

size_t Schedule::take(size_t Wanted) {
  assert(!empty() && "no job is left");
  auto Run = Runs.find(Wanted);
  if (Run == Runs.end()) {
    Run = std::ranges::max_element(
        Runs, {}, [](const auto &Left) { return Left.second - Left.first; });
    Wanted = std::midpoint(Run->first, Run->second);
  }
  const auto [Begin, End] = *Run;
  Runs.erase(Run);
  if (Begin < Wanted)
    Runs[Begin] = Wanted;
  if (Wanted + 1 < End)
    Runs[Wanted + 1] = End;
  return Wanted;
}

} // namespace padlint
