// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "model/Census.h"
#include <array>

namespace padlint {

ArrayRef<StringRef> enumNames(Storage) {
  static constexpr std::array<StringRef, 4> Names{"heap", "static", "stack",
                                                  "member"};
  return Names;
}

ArrayRef<StringRef> enumNames(Untyped) {
  static constexpr std::array<StringRef, 4> Names{"unknown", "characters",
                                                  "pool", "ambiguous"};
  return Names;
}

ArrayRef<StringRef> enumNames(Profiler) {
  static constexpr std::array<StringRef, 6> Names{
      "heaptrack", "dhat", "jemalloc", "gperftools", "heap", "xctrace"};
  return Names;
}

} // namespace padlint
