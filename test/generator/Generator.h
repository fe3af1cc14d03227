// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Makes up records that use every layout rule, from a seed.

#ifndef PADLINT_TEST_GENERATOR_GENERATOR_H
#define PADLINT_TEST_GENERATOR_GENERATOR_H

#include "model/LLVM.h"
#include "llvm/TargetParser/Triple.h"
#include <random>

namespace padlint {

/// The standard library's distributions differ between platforms.
class Dice {
public:
  explicit Dice(uint64_t Seed) : Engine(Seed) {}
  unsigned below(size_t Limit) { return Engine() % Limit; }
  bool oneIn(unsigned Count) { return below(Count) == 0; }
  std::string pick(ArrayRef<StringRef> Choices) {
    return Choices[below(Choices.size())].str();
  }

private:
  std::mt19937_64 Engine;
};

enum class Language : uint8_t { C, CXX, ObjC };

struct GeneratedRecord {
  std::string Name;
  /// `$` stands for the name.
  std::string Head;
  std::vector<std::string> Fields;
  std::string Tail;
  /// `struct` or `union`.
  std::string Kind = {};

  std::string text() const;
};

/// Records that use only each other and the prelude, so one is a small
/// reproducer.
using Family = std::vector<GeneratedRecord>;

struct GeneratedFile {
  std::string Name;
  std::vector<std::string> Flags;
  std::string Prelude;
  std::vector<Family> Families;

  std::string text(const Family &Only) const;
  std::string text() const;
};

/// \p ForGCC leaves out what only Clang takes.
GeneratedFile generateFile(uint64_t Seed, Language Kind,
                           const llvm::Triple &Target, unsigned FamilyCount,
                           bool ForGCC = false);

} // namespace padlint

#endif // PADLINT_TEST_GENERATOR_GENERATOR_H
