// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Which records lie within which, and how many times.

#ifndef PADLINT_CENSUS_ANATOMY_H
#define PADLINT_CENSUS_ANATOMY_H

#include "describe/RuntimeLayouts.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"

namespace padlint {

struct Occurrences {
  uint64_t Count = 0;
  /// Those of them that are within no other reported record.
  uint64_t Outermost = 0;
};

using Inventory = llvm::SmallMapVector<RecordId, Occurrences, 2>;

class Anatomy {
public:
  Anatomy(const Program &Source, RuntimeLayouts &Layouts, bool SystemHeaders)
      : Source(Source), Layouts(Layouts), SystemHeaders(SystemHeaders) {}

  /// The records that \p Id holds directly, each with its count. Raw storage
  /// counts as what it is for, and a superclass as it is at run time.
  SmallVector<std::pair<RecordId, uint64_t>> partsOf(RecordId Id) const;

  /// The reported records in one object of \p Ty, that object included.
  Inventory within(const Type &Ty);

private:
  void takeStock(RecordId Root);

  const Program &Source;
  RuntimeLayouts &Layouts;
  bool SystemHeaders;
  std::unordered_map<RecordId, Inventory> Known;
};

} // namespace padlint

#endif // PADLINT_CENSUS_ANATOMY_H
