// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The long differential run: padlint-differential RECORDS [FIRST_SEED [GCC]].

#include "generator/Differential.h"

using namespace padlint;

int main(int Count, const char **Arguments) {
  uint64_t Wanted = 0;
  uint64_t Seed = 0;
  if (Count < 2 || StringRef(Arguments[1]).getAsInteger(10, Wanted) ||
      (Count > 2 && StringRef(Arguments[2]).getAsInteger(10, Seed))) {
    llvm::errs() << "usage: padlint-differential RECORDS [FIRST_SEED [GCC]]\n";
    return 2;
  }
  constexpr size_t MostFailures = 50;
  Score Total;
  while (Total.Records < Wanted && Total.Failures.size() < MostFailures)
    if (Count > 3)
      checkSeedWithGCC(Seed++, Arguments[3], Total);
    else
      checkSeed(Seed++, Total);
  for (const std::string &Failure : Total.Failures)
    llvm::outs() << Failure << '\n';
  llvm::outs() << formatv("{0} records, {1} against brute force, {2} orders "
                          "compiled, {4} more in doubt: {3} failures\n",
                          Total.Records, Total.BruteForced, Total.Recompiled,
                          Total.Failures.size(), Total.Doubted);
  return Total.Failures.empty() ? 0 : 1;
}
