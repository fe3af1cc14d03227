// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/JSONOutline.h"
#include "model/Text.h"

namespace padlint {

/// A placeholder is `[INDEX]`. It keeps the element's line breaks, so that an
/// error after it has the right line.
static std::string cutOutElements(StringRef Text,
                                  std::vector<StringRef> &Into) {
  std::string Outline;
  size_t Start = 0;
  // The brackets that are open from the outermost array inwards.
  size_t Depth = 0;
  bool IsInString = false;
  for (size_t Index = 0; Index < Text.size(); ++Index) {
    const char Next = Text[Index];
    if (IsInString || Next == '"') {
      Index += Next == '\\';
      IsInString ^= Next == '"';
    } else if (Next == '[' || (Next == '{' && Depth)) {
      if (++Depth == 2)
        Outline += Text.slice(std::exchange(Start, Index), Index);
    } else if ((Next == '}' || Next == ']') && Depth) {
      if (--Depth != 1)
        continue;
      Outline += formatv("[{0}]", Into.size());
      Into.push_back(Text.slice(std::exchange(Start, Index + 1), Index + 1));
      Outline.append(Into.back().count('\n'), '\n');
    }
  }
  return Outline += Text.substr(Start);
}

Expected<JSONOutline> JSONOutline::parse(StringRef Text) {
  JSONOutline Result;
  Result.Text = Text;
  const std::string Outline = cutOutElements(Text, Result.Elements);
  // Valgrind writes names in whatever encoding they have. UTF-16 is left as it
  // is, so that it gets its own message.
  const bool IsUTF16 = Text.take_front(4).contains('\0');
  if (Error Failure = parseUserJSON(IsUTF16 ? Outline : asUTF8(Outline))
                          .moveInto(Result.Root))
    return Failure;
  return Result;
}

Expected<llvm::json::Value>
JSONOutline::expand(const llvm::json::Value &Element) const {
  const llvm::json::Array *Placeholder = Element.getAsArray();
  if (!Placeholder)
    return Element;
  const StringRef Whole = Elements[*Placeholder->front().getAsUINT64()];
  Expected<llvm::json::Value> Parsed = parseUserJSON(Whole);
  if (Parsed)
    return Parsed;
  return createStringError(
      formatv("the value that starts on line {0} is {1}",
              Text.take_front(Whole.data() - Text.data()).count('\n') + 1,
              toString(Parsed.takeError())));
}

} // namespace padlint
