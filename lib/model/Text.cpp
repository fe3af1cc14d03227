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

std::vector<StringRef> splitLines(StringRef Text) {
  std::vector<StringRef> Lines;
  // The next of each kind is found apart, since that can use memchr.
  size_t Return = Text.find('\r');
  size_t Feed = Text.find('\n');
  for (size_t Start = 0;;) {
    const size_t End = std::min(Return, Feed);
    Lines.push_back(Text.slice(Start, End));
    if (End == StringRef::npos)
      return Lines;
    Start = End + (Text.substr(End).starts_with("\r\n") ? 2 : 1);
    if (Return < Start)
      Return = Text.find('\r', Start);
    if (Feed < Start)
      Feed = Text.find('\n', Start);
  }
}

PositionFinder::PositionFinder(StringRef Text, bool CountsMark)
    : Text(Text), Lines(splitLines(CountsMark ? Text : withoutBOM(Text))),
      Last(startOf(Lines.front())) {}

TextPosition PositionFinder::at(unsigned Offset) {
  const auto Next =
      llvm::partition_point(llvm::drop_begin(Lines), [&](StringRef Line) {
        return startOf(Line) <= Offset;
      });
  const StringRef Line = *std::prev(Next);
  if (const unsigned Number = Next - Lines.begin() - 1;
      Number != Position.Line) {
    Position = {Number, 0};
    Last = startOf(Line);
  }
  Offset =
      std::clamp<unsigned>(Offset, startOf(Line), startOf(Line) + Line.size());
  if (Offset >= Last)
    Position.Column += lengthInUTF16(Text.slice(Last, Offset));
  else
    Position.Column -= lengthInUTF16(Text.slice(Offset, Last));
  Last = Offset;
  return Position;
}

unsigned PositionFinder::offsetOf(TextPosition Place) const {
  if (Place.Line >= Lines.size())
    return Text.size();
  StringRef Rest = Lines[Place.Line];
  for (unsigned Column = 0; Column < Place.Column && !Rest.empty();) {
    const unsigned Bytes = llvm::getNumBytesForUTF8(Rest.front());
    Column += Bytes == 4 ? 2 : 1;
    Rest = Rest.substr(Bytes);
  }
  return startOf(Rest);
}

unsigned PositionFinder::offsetOf(unsigned Line, unsigned Column) const {
  if (Line > Lines.size())
    return Text.size();
  const StringRef Own = Line > 1 ? Lines[Line - 1] : withoutBOM(Lines.front());
  return startOf(Own.substr(std::max(Column, 1U) - 1));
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

std::string fillIn(StringRef Pattern, ArrayRef<std::string> Names) {
  std::string Text;
  while (!Pattern.empty()) {
    const auto [Plain, Slot] = Pattern.split('{');
    Text += Plain;
    size_t Index = 0;
    if (!Slot.take_front().getAsInteger(10, Index) && Index < Names.size())
      Text += Names[Index];
    Pattern = Slot.substr(2);
  }
  return Text;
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
