// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Holds the rules against Clang, and the optimiser against brute force, on
/// generated records.

#ifndef PADLINT_TEST_GENERATOR_DIFFERENTIAL_H
#define PADLINT_TEST_GENERATOR_DIFFERENTIAL_H

#include "generator/Generator.h"

namespace padlint {

struct Score {
  uint64_t Records = 0;
  /// Those whose best size was held against every permutation.
  uint64_t BruteForced = 0;
  /// The suggested orders that Clang laid out again.
  uint64_t Recompiled = 0;
  /// Each with a reproducer.
  std::vector<std::string> Failures;
};

ArrayRef<StringRef> differentialTargets();

/// Checks one file of about 200 records. The seed picks target and language.
void checkSeed(uint64_t Seed, Score &Into);

} // namespace padlint

#endif // PADLINT_TEST_GENERATOR_DIFFERENTIAL_H
