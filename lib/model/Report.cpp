// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "model/Report.h"
#include <array>

namespace padlint {

ArrayRef<StringRef> enumNames(Verdict) {
  static constexpr std::array<StringRef, 3> Names{"agree", "differ",
                                                  "unsupported"};
  return Names;
}

ArrayRef<StringRef> enumNames(Rule) {
  static constexpr std::array<StringRef, 5> Names{
      "padlint-padding", "padlint-budget", "padlint-unused-suppression",
      "padlint-rule-mismatch", "padlint-exposed-padding"};
  return Names;
}

ArrayRef<StringRef> enumNames(StepKind) {
  static constexpr std::array<StringRef, 14> Names{
      "narrow-enum",    "narrow-integer", "bit-flags",          "unused-field",
      "optional-flags", "into-base",      "construction-order", "cold-field",
      "false-sharing",  "reorder",        "flat-container",     "pool",
      "allocator",      "what-if"};
  return Names;
}

ArrayRef<StringRef> enumNames(RecordKind) {
  static constexpr std::array<StringRef, 4> Names{"struct", "union", "class",
                                                  "objc-class"};
  return Names;
}

ArrayRef<StringRef> enumNames(SlotKind) {
  static constexpr std::array<StringRef, 7> Names{
      "field", "base",     "virtual-base", "vptr",
      "vbptr", "vtordisp", "superclass"};
  return Names;
}

} // namespace padlint
