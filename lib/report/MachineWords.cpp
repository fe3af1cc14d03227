// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "report/ByteMap.h"
#include "report/Formats.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Triple.h"

namespace padlint {

static bool overlaps(const Member &M, uint64_t From, uint64_t To) {
  return M.SizeBits && M.OffsetBits < To && M.endBits() > From;
}

/// Prints the word at bit \p Start as hexadecimal digits, each replaced by the
/// letter of the member that holds it.
static void printDigits(ArrayRef<const Member *> Sharers, uint64_t Start,
                        uint64_t WordBits, bool LittleEndian,
                        const Legend &Letters, raw_ostream &OS) {
  constexpr uint64_t DigitBits = 4;
  for (uint64_t Digit = 0; Digit < WordBits; Digit += DigitBits) {
    // Bit-fields fill a word from the same end as its bytes do.
    const uint64_t From =
        Start + (LittleEndian ? WordBits - DigitBits - Digit : Digit);
    const auto *Owner = llvm::find_if(Sharers, [&](const Member *M) {
      return overlaps(*M, From, From + DigitBits);
    });
    if (Owner == Sharers.end())
      OS << '.';
    else
      Letters.print(**Owner, OS);
  }
}

void printWords(const Entry &E, raw_ostream &OS) {
  const bool LittleEndian = llvm::Triple(E.Triple).isLittleEndian();
  const uint64_t WordBits = E.WordSize * ByteBits;
  const Legend Letters(E.Members);
  OS << formatv("  words  {0} bytes each, {1}-endian\n", E.WordSize,
                LittleEndian ? "little" : "big");

  ArrayRef<Member> Rest = E.Members;
  std::vector<const Member *> Sharers;
  for (uint64_t Start = 0; Start < E.Size * ByteBits; Start += WordBits) {
    for (; !Rest.empty() && Rest.front().OffsetBits < Start + WordBits;
         Rest = Rest.drop_front())
      Sharers.push_back(&Rest.front());
    llvm::erase_if(Sharers, [&](const Member *M) {
      return !overlaps(*M, Start, Start + WordBits);
    });

    OS << formatv("  {0:x4}: 0x", Start / ByteBits);
    printDigits(Sharers, Start, WordBits, LittleEndian, Letters, OS);
    // Named from left to right, as their digits stand.
    std::vector<std::string> Names;
    for (const Member *M : Sharers)
      Names.push_back(M->Kind == SlotKind::Superclass && !Start
                          ? "isa"
                          : printable(M->Name));
    if (LittleEndian)
      std::ranges::reverse(Names);
    OS << (Names.empty() ? "" : "  ") << llvm::join(Names, ", ") << '\n';

    // A long array or hole is one line, not millions.
    uint64_t Same = Rest.empty() ? E.Size * ByteBits : Rest.front().OffsetBits;
    for (const Member *M : Sharers)
      Same = std::min(Same, M->endBits());
    constexpr uint64_t LongestRun = 8;
    if (const uint64_t Words = (Same - Start) / WordBits; Words > LongestRun) {
      OS << formatv("          ... {0} more words\n", Words - 2);
      Start += (Words - 2) * WordBits;
    }
  }
}

} // namespace padlint
