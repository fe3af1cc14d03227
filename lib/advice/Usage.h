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

/// Where code that was not parsed uses what an Exposure describes, if it does.
using UnparsedFinder = std::function<std::optional<Location>(const Exposure &)>;

/// "src/a.c:12".
std::string spellLine(const Location &Where);

class Usage {
public:
  /// The bytes of the records \p Foreign may be written by anyone.
  Usage(const Program &Source, const Settings &Config,
        UnparsedFinder FindUnparsed, const llvm::DenseSet<SiteId> &Foreign);

  /// What holds in every file.
  FieldTraits traitsOf(ValueKey Field) const;
  std::optional<EnumTraits> enumOf(ValueKey Key) const;
  /// Null if \p Subject has no such use.
  const ValueUse *find(ValueKey Subject, ValueUse::Kind Is) const;
  std::set<ValueKey> writersOf(ValueKey Field) const;
  StringRef nameOfFunction(ValueKey Key) const;

  /// The values that the code in sight can store. Nothing if it stores none.
  std::optional<ValueRange> rangeOf(ValueKey Key) const;
  /// Why other values could be stored too, or nothing.
  std::string doubtRange(ValueKey Key) const;
  std::optional<Location> findUnparsedUse(const std::string &Name,
                                          const std::string &Home) const {
    return FindUnparsed({Name, Home});
  }

  bool hasThreads() const { return HasThreads; }
  /// Whether a function that runs in a thread of its own writes \p Field.
  bool isWrittenByThread(ValueKey Field) const;

private:
  struct Node {
    SmallVector<const ValuePlace *, 1> Entries;
    /// Those that it flows into, and whether mixed.
    SmallVector<std::pair<ValueKey, bool>, 1> Targets;
    ValueRange Limits;
    ValueRange Range;
    bool IsAssigned = false;
  };

  void findRanges(const llvm::DenseSet<SiteId> &Foreign);
  void findThreads(const Settings &Config);
  std::string doubtPlace(const ValuePlace &Place) const;

  const ValueFacts &Facts;
  UnparsedFinder FindUnparsed;
  std::map<ValueKey, Node> Nodes;
  llvm::DenseSet<ValueKey> RunInThreads;
  bool HasThreads = false;
};

} // namespace padlint

#endif // PADLINT_ADVICE_USAGE_H
