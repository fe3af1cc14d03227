// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "model/FixOutcome.h"
#include <array>

namespace padlint {

ArrayRef<StringRef> enumNames(FixStatus) {
  static constexpr std::array<StringRef, 3> Names{"fixed", "partial",
                                                  "refused"};
  return Names;
}

} // namespace padlint
