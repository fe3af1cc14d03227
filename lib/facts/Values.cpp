// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "facts/Values.h"
#include <bit>

namespace padlint {

ValueRange ValueRange::ofType(unsigned Bits, bool IsSigned) {
  if (Bits >= 64)
    return {INT64_MIN, INT64_MAX};
  return IsSigned ? ValueRange{llvm::minIntN(Bits), llvm::maxIntN(Bits)}
                  : ValueRange{0, static_cast<int64_t>(llvm::maxUIntN(Bits))};
}

unsigned ValueRange::bits() const {
  const auto Magnitude = static_cast<uint64_t>(std::max(Max, ~Min));
  return std::max<unsigned>(std::bit_width(Magnitude) + (Min < 0), 1);
}

void Values::add(const Values &Other) {
  Known.add(Other.Known);
  Copies.insert(Other.Copies.begin(), Other.Copies.end());
  Mixes.insert(Other.Mixes.begin(), Other.Mixes.end());
}

void ValueFacts::merge(ValueFacts &Other) {
  Places.merge(Other.Places);
  Uses.merge(Other.Uses);
  Fields.merge(Other.Fields);
  Enums.merge(Other.Enums);
}

} // namespace padlint
