// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Joins what all files do with each field, and works out the values that it
/// can hold.

#ifndef PADLINT_ADVICE_USAGE_H
#define PADLINT_ADVICE_USAGE_H

#include "config/Settings.h"
#include "facts/Program.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace padlint {

/// "src/a.c:12".
std::string spellLine(const Location &Where);

struct EnumSummary {
  /// With the enumerators of every configuration.
  EnumTraits Definition;
  SmallVector<const EnumTraits *, 1> Declarations;
};

class Usage {
public:
  explicit Usage(const Program &Source);

  /// What holds in every file.
  FieldTraits traitsOf(ValueKey Field) const;
  std::optional<EnumSummary> enumOf(ValueKey Key) const;
  using UseRange = llvm::iterator_range<std::set<ValueUse>::const_iterator>;
  UseRange usesOf(ValueKey Subject, ValueUse::Kind Is) const;
  /// Null if \p Subject has no such use.
  const ValueUse *find(ValueKey Subject, ValueUse::Kind Is) const;
  /// A use of \p Enum by a function or a variable that no file defines.
  const ValueUse *findUseOutOfSight(ValueKey Enum) const;
  /// The names of the functions that write \p Field.
  std::set<StringRef> writersOf(ValueKey Field) const;
  /// The values that the code in sight stores. This is no proof of anything.
  ValueRange rangeOf(ValueKey Key) const;

private:
  struct Node {
    /// Those that it flows into, and whether mixed.
    SmallVector<std::pair<ValueKey, bool>, 1> Targets;
    ValueRange Limits;
    ValueRange Range;
    bool IsDefined = false;
    bool IsAssigned = false;
  };

  void findRanges();

  const ValueFacts &Facts;
  std::map<ValueKey, Node> Nodes;
};

} // namespace padlint

#endif // PADLINT_ADVICE_USAGE_H
