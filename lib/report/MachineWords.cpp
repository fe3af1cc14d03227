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

/// The members of \p E, with the inherited ivars in place of the superclass.
static std::vector<Member> allMembers(const Entry &E) {
  if (!E.ObjC || E.Members.empty() ||
      E.Members.front().Kind != SlotKind::Superclass)
    return E.Members;
  std::vector<Member> Members = E.ObjC->Inherited;
  // A size that the user gave leaves a part without names.
  Member Unnamed = E.Members.front();
  Unnamed.OffsetBits =
      Members.empty() ? 0 : llvm::alignTo(Members.back().endBits(), ByteBits);
  Unnamed.SizeBits -= std::min(Unnamed.SizeBits, Unnamed.OffsetBits);
  if (Unnamed.SizeBits)
    Members.push_back(Unnamed);
  llvm::append_range(Members, llvm::drop_begin(E.Members));
  return Members;
}

void printWords(const Entry &E, raw_ostream &OS) {
  const bool LittleEndian = llvm::Triple(E.Triple).isLittleEndian();
  const uint64_t WordBits = E.WordSize * ByteBits;
  const uint64_t RowBits = 2 * WordBits;
  const uint64_t End = E.Size * ByteBits;
  const std::vector<Member> Members = allMembers(E);
  // The record's own members keep the letters that they have in its table.
  const Legend Letters(
      llvm::to_vector(llvm::concat<const Member>(E.Members, Members)));
  OS << formatv("  words  {0} bytes each, {1}-endian\n", E.WordSize,
                LittleEndian ? "little" : "big");

  ArrayRef<Member> Rest = Members;
  std::vector<const Member *> Sharers;
  auto PrintWord = [&](uint64_t Start) {
    for (; !Rest.empty() && Rest.front().OffsetBits < Start + WordBits;
         Rest = Rest.drop_front())
      Sharers.push_back(&Rest.front());
    llvm::erase_if(Sharers, [&](const Member *M) {
      return !overlaps(*M, Start, Start + WordBits);
    });
    OS << " 0x";
    printDigits(Sharers, Start, WordBits, LittleEndian, Letters, OS);
    // Named from left to right, as their digits stand.
    std::vector<std::string> Names;
    for (const Member *M : Sharers)
      Names.push_back(printable(M->Name));
    if (LittleEndian)
      std::ranges::reverse(Names);
    return Names.empty() ? "-" : llvm::join(Names, ", ");
  };

  for (uint64_t Start = 0; Start < End; Start += RowBits) {
    OS << formatv("  {0:x4}:", Start / ByteBits);
    std::string Names = PrintWord(Start);
    if (Start + WordBits < End)
      Names += " | " + PrintWord(Start + WordBits);
    else
      OS.indent(3 + (2 * E.WordSize));
    OS << "  " << Names << '\n';

    // A long array or hole is one line, not millions.
    uint64_t Same = Rest.empty() ? End : Rest.front().OffsetBits;
    for (const Member *M : Sharers)
      Same = std::min(Same, M->endBits());
    constexpr uint64_t LongestRun = 4;
    if (const uint64_t Rows = (Same - Start) / RowBits; Rows > LongestRun) {
      OS << formatv("          ... {0} more words\n", 2 * (Rows - 2));
      Start += (Rows - 2) * RowBits;
    }
  }
  if (E.isLowerBound())
    OS << "         some members are out of sight, so the real offsets may be "
          "higher, and the bucket is unknown\n";
}

} // namespace padlint
