// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "toolchain/gcc/Specs.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

/// The text up to the first of \p Stops that is outside any braces.
static StringRef takeBalanced(StringRef Text, char Stop) {
  int Depth = 0;
  return Text.take_until([&](char Next) {
    const bool IsStop = Next == Stop && !Depth;
    Depth += (Next == '{') - (Next == '}');
    return IsStop;
  });
}

/// Whether \p Condition, such as `!mthumb|march=*`, holds. \p Matched gets what
/// a star stood for.
static bool holds(StringRef Condition, ArrayRef<std::string> Flags,
                  StringRef &Matched) {
  return Condition.empty() ||
         llvm::any_of(llvm::split(Condition, '|'), [&](StringRef Switch) {
           Switch = Switch.trim();
           const bool IsNegated = Switch.consume_front("!");
           const bool IsPrefix = Switch.consume_back("*");
           return IsNegated != llvm::any_of(Flags, [&](StringRef Flag) {
                    if (!Flag.consume_front("-") ||
                        !Flag.consume_front(Switch) ||
                        (!IsPrefix && !Flag.empty()))
                      return false;
                    Matched = Flag;
                    return true;
                  });
         });
}

static std::string expandSpec(StringRef Spec, ArrayRef<std::string> Flags,
                              StringRef Starred, unsigned Depth = 0) {
  constexpr unsigned DeepestNesting = 32;
  std::string Result;
  while (!Spec.empty() && Depth < DeepestNesting) {
    if (Spec.consume_front("%*")) {
      Result += Starred;
    } else if (Spec.consume_front("%{")) {
      StringRef Choices = takeBalanced(Spec, '}');
      Spec = Spec.substr(Choices.size() + 1);
      while (!Choices.empty()) {
        const StringRef Choice = takeBalanced(Choices, ';');
        Choices = Choices.substr(Choice.size() + 1);
        const auto [Condition, Body] = Choice.split(':');
        if (StringRef Matched; holds(Condition.trim(), Flags, Matched)) {
          Result += expandSpec(Body, Flags, Matched, Depth + 1);
          break;
        }
      }
    } else if (Spec.front() == '%') {
      // GCC's own specs, which Clang's defaults stand for, and its functions.
      Spec = Spec.substr(Spec.find_first_of(Spec.starts_with("%(") ||
                                                    Spec.starts_with("%:")
                                                ? ")"
                                                : " \t\n"))
                 .substr(1);
      Result += ' ';
    } else {
      Result += Spec.front();
      Spec = Spec.drop_front();
    }
  }
  return Result;
}

std::vector<std::string> readSpecs(StringRef Text, ArrayRef<std::string> Flags,
                                   bool IsCXX) {
  std::string Spec;
  bool IsWanted = false;
  for (StringRef Line : llvm::split(Text, '\n')) {
    Line = Line.trim();
    if (Line.empty() || Line.starts_with("*"))
      IsWanted =
          llvm::is_contained({"*cpp:", "*cpp_options:", "*cpp_unique_options:",
                              "*self_spec:", IsCXX ? "*cc1plus:" : "*cc1:"},
                             Line);
    else if (IsWanted)
      Spec += (Line.ltrim('+').rtrim('\\') + " ").str();
  }
  const std::string Expanded = expandSpec(Spec, Flags, "");
  SmallVector<StringRef> Words;
  llvm::SplitString(Expanded, Words);
  return {Words.begin(), Words.end()};
}

} // namespace padlint
