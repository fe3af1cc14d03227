// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Users' text, which may be in any encoding, and our own.

#ifndef PADLINT_MODEL_TEXT_H
#define PADLINT_MODEL_TEXT_H

#include "model/LLVM.h"
#include "llvm/ADT/StringExtras.h"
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

  bool operator==(const TextPosition &) const = default;
};

/// The lines of \p Text, without their ends. For Clang as for editors, a line
/// ends in LF, CR LF or a lone CR.
std::vector<StringRef> splitLines(StringRef Text);

/// Converts between the bytes of one text and an editor's positions.
class PositionFinder {
public:
  /// An editor hides a byte order mark when it reads a file. One that it has
  /// left in its buffer takes a column, which \p CountsMark asks for.
  explicit PositionFinder(StringRef Text, bool CountsMark = false);

  /// Each call costs the distance from the last, so many on one long line cost
  /// one pass.
  TextPosition at(unsigned Offset);
  /// A column past the end of its line stands for that end, and a line past the
  /// last for the end of the text.
  unsigned offsetOf(TextPosition Place) const;
  /// The same for a line and a column of bytes, from 1, as in a Location.
  unsigned offsetOf(unsigned Line, unsigned Column) const;

private:
  unsigned startOf(StringRef Line) const { return Line.data() - Text.data(); }

  StringRef Text;
  std::vector<StringRef> Lines;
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

/// \p Pattern with each `{0}` to `{9}` replaced. Unlike formatv, it takes too
/// few names or too many, as a stored report may give.
std::string fillIn(StringRef Pattern, ArrayRef<std::string> Names);

/// "a, b, c, and 5 more".
std::string listSome(const auto &Items) {
  constexpr size_t MostListed = 3;
  std::vector<std::string> Parts(Items.begin(), Items.end());
  if (Parts.size() > MostListed + 1) {
    Parts[MostListed] = formatv("and {0} more", Parts.size() - MostListed);
    Parts.resize(MostListed + 1);
  }
  return llvm::join(Parts, ", ");
}

/// "1 field", "2 fields".
std::string countOf(uint64_t Count, StringRef Noun);

/// "3 bits", "2 bytes".
std::string describeBits(uint64_t Bits);

/// "1,048,576".
std::string grouped(uint64_t Number);

} // namespace padlint

#endif // PADLINT_MODEL_TEXT_H
