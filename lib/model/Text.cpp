// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "model/Text.h"
#include "model/Target.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

namespace padlint {

std::string asUTF8(StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

std::string printable(StringRef Text) {
  std::string Result;
  for (const char Byte : asUTF8(Text)) {
    const auto Code = static_cast<unsigned char>(Byte);
    if (Code < ' ' || Code == 0x7F)
      Result += formatv("<U+{0:X-4}>", unsigned{Code});
    else
      Result += Byte;
  }
  return Result;
}

unsigned lengthInUTF16(StringRef Text) {
  SmallVector<llvm::UTF16, 128> Units;
  llvm::convertUTF8ToUTF16String(asUTF8(Text), Units);
  return Units.size();
}

PositionFinder::PositionFinder(StringRef Text)
    : Text(Text), Start(Text.size() - withoutBOM(Text).size()), Last(Start) {}

TextPosition PositionFinder::at(unsigned Offset) {
  Offset = std::max(Offset, Start);
  const bool GoesOn = Offset >= Last;
  const StringRef Between =
      GoesOn ? Text.slice(Last, Offset) : Text.slice(Offset, Last);
  if (const unsigned Breaks = Between.count('\n')) {
    const StringRef Before = Text.slice(Start, Offset);
    Position = {GoesOn ? Position.Line + Breaks : Position.Line - Breaks,
                lengthInUTF16(Before.drop_front(Before.rfind('\n') + 1))};
  } else {
    const unsigned Units = lengthInUTF16(Between);
    Position.Column =
        GoesOn ? Position.Column + Units : Position.Column - Units;
  }
  Last = Offset;
  return Position;
}

std::string percentEncode(StringRef Path) {
  std::string Result;
  for (const char Byte : Path) {
    if (llvm::isAlnum(Byte) || StringRef("/-._~").contains(Byte))
      Result += Byte;
    else
      Result += "%" + llvm::toHex(StringRef(&Byte, 1));
  }
  return Result;
}

Expected<llvm::json::Value> parseUserJSON(StringRef Text) {
  if (Text.take_front(4).contains('\0'))
    return createStringError("the file looks like UTF-16; save it as UTF-8");
  constexpr int MaxDepth = 100;
  int Depth = 0;
  bool InString = false;
  bool Escaped = false;
  for (const char Byte : Text) {
    if (std::exchange(Escaped, false))
      continue;
    Escaped = Byte == '\\';
    InString ^= Byte == '"';
    if (!InString && (Byte == ']' || Byte == '}'))
      --Depth;
    if (!InString && (Byte == '[' || Byte == '{') && ++Depth > MaxDepth)
      return createStringError(
          formatv("not valid JSON: nested more than {0} deep", MaxDepth));
  }
  Expected<llvm::json::Value> Parsed = llvm::json::parse(withoutBOM(Text));
  if (!Parsed)
    return createStringError("not valid JSON: " + toString(Parsed.takeError()));
  return Parsed;
}

std::string countOf(uint64_t Count, StringRef Noun) {
  return formatv("{0} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

std::string describeBits(uint64_t Bits) {
  return Bits % ByteBits ? countOf(Bits, "bit")
                         : countOf(Bits / ByteBits, "byte");
}

std::string grouped(uint64_t Number) { return formatv("{0:N}", Number); }

} // namespace padlint
