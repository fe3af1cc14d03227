// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "config/Spelling.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

std::optional<StringRef> nearestName(StringRef Name,
                                     ArrayRef<StringRef> Valid) {
  const std::string Suffix = "::" + Name.str();
  for (const StringRef Qualified : Valid)
    if (Qualified.ends_with(Suffix))
      return Qualified;
  auto Distance = [&](StringRef Other) {
    return Name.edit_distance_insensitive(Other);
  };
  const StringRef Nearest = *std::ranges::min_element(Valid, {}, Distance);
  return Distance(Nearest) <= (Name.size() + 2) / 3 ? std::optional(Nearest)
                                                    : std::nullopt;
}

std::string didYouMean(StringRef Name, ArrayRef<StringRef> Valid) {
  const std::optional<StringRef> Nearest =
      Valid.empty() ? std::nullopt : nearestName(Name, Valid);
  return Nearest ? "; did you mean '" + Nearest->str() + "'?" : "";
}

std::string unknownName(StringRef Noun, StringRef Name,
                        ArrayRef<StringRef> Valid) {
  const std::string Hint = didYouMean(Name, Valid);
  return formatv("unknown {0} '{1}'{2}", Noun, Name,
                 Hint.empty() ? "; expected one of " + llvm::join(Valid, ", ")
                              : Hint);
}

} // namespace padlint
