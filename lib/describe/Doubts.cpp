// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "describe/Doubts.h"
#include "rules/GCCGaps.h"
#include "rules/TypeLayout.h"

namespace padlint {

bool Doubts::measuresAlike(const Type &Ty, const Record &User) {
  const TypeLayout Built = layOutType(Ty, AsBuilt.targetOf(User), AsBuilt);
  const TypeLayout Parsed = layOutType(Ty, AsClang.targetOf(User), AsClang);
  return Built.Size == Parsed.Size && Built.Align == Parsed.Align;
}

std::string Doubts::findOwn(RecordId Id) {
  const Record &R = AsBuilt.record(Id);
  if (!R.Doubt.empty() || !AsBuilt.targetOf(R).GCC)
    return R.Doubt;
  if (!llvm::all_of(R.Measured,
                    [&](const Type &Ty) { return measuresAlike(Ty, R); }))
    return "it takes the size or alignment of a type that GCC and Clang lay "
           "out differently";
  const StringRef Gap = findGCCGap(Id, AsBuilt);
  return Gap.empty() ? "" : "the rules for GCC do not cover " + Gap.str();
}

/// Records can nest thousands deep, so this does not recurse.
const std::string &Doubts::about(RecordId Id) {
  SmallVector<std::pair<RecordId, bool>> Pending{{Id, false}};
  while (!Pending.empty()) {
    const auto [Next, HasParts] = Pending.pop_back_val();
    const Record &R = AsBuilt.record(Next);
    if (!HasParts) {
      if (!Known.try_emplace(Next).second)
        continue;
      Pending.emplace_back(Next, true);
      for (const RecordId Part : R.parts())
        Pending.emplace_back(Part, false);
      continue;
    }
    std::string Why = findOwn(Next);
    for (const RecordId Part : R.parts())
      if (Why.empty() && !Known[Part].empty())
        Why = "it holds '" + AsBuilt.record(Part).Name +
              "', whose layout may differ";
    Known[Next] = std::move(Why);
  }
  return Known[Id];
}

} // namespace padlint
