// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Users' text, which may be in any encoding, and our own.

#ifndef PADLINT_MODEL_TEXT_H
#define PADLINT_MODEL_TEXT_H

#include "model/LLVM.h"
#include "llvm/Support/JSON.h"

namespace padlint {

inline constexpr StringRef ByteOrderMark = "\xEF\xBB\xBF";

inline StringRef withoutBOM(StringRef Text) {
  Text.consume_front(ByteOrderMark);
  return Text;
}

/// \p Text with U+FFFD for whatever is not UTF-8.
std::string asUTF8(StringRef Text);

/// asUTF8, with control characters spelled out so that no terminal obeys them.
std::string printable(StringRef Text);

/// The length of \p Text in UTF-16 code units, as editors and SARIF count.
unsigned lengthInUTF16(StringRef Text);

/// A place in a file as an editor counts it, from 0.
struct TextPosition {
  unsigned Line = 0;
  unsigned Column = 0;
};

/// Finds the positions of bytes in one text. Each costs the distance from the
/// last, so many in a row cost one pass. A byte order mark takes no column.
class PositionFinder {
public:
  explicit PositionFinder(StringRef Text);

  TextPosition at(unsigned Offset);

private:
  StringRef Text;
  unsigned Start;
  unsigned Last;
  TextPosition Position;
};

/// \p Path as the path of a URI.
std::string percentEncode(StringRef Path);
inline std::string fileURI(StringRef Path) {
  return "file://" + percentEncode(Path);
}

/// Parses JSON from outside. Nesting is limited, since the parser recurses.
Expected<llvm::json::Value> parseUserJSON(StringRef Text);

/// "1 field", "2 fields".
std::string countOf(uint64_t Count, StringRef Noun);

/// "3 bits", "2 bytes".
std::string describeBits(uint64_t Bits);

/// "1,048,576".
std::string grouped(uint64_t Number);

} // namespace padlint

#endif // PADLINT_MODEL_TEXT_H
