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
  /// Not among Records: padlint warns that GCC may lay them out otherwise.
  uint64_t Doubted = 0;
  /// Each with a reproducer.
  std::vector<std::string> Failures;
};

ArrayRef<StringRef> differentialTargets();

/// Checks one file of about 200 records. The seed picks target and language.
void checkSeed(uint64_t Seed, Score &Into);

/// The same, but held against what the real \p GCC, a program in the PATH, puts
/// in its DWARF.
void checkSeedWithGCC(uint64_t Seed, StringRef GCC, Score &Into);

} // namespace padlint

#endif // PADLINT_TEST_GENERATOR_DIFFERENTIAL_H
