// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "report/ByteMap.h"
#include <array>

namespace padlint {

/// One row is one cache line.
static constexpr uint64_t RowCells = 64;
static constexpr uint64_t GroupCells = 8;
static constexpr uint64_t MostCells = 8 * RowCells;

Legend::Legend(ArrayRef<Member> Members) {
  for (const Member &M : Members)
    Indices.try_emplace(M.Name, Indices.size());
}

void Legend::print(const Member &M, raw_ostream &OS, unsigned Count) const {
  static constexpr StringRef Letters =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  static constexpr std::array Colours{raw_ostream::GREEN, raw_ostream::BLUE,
                                      raw_ostream::YELLOW, raw_ostream::CYAN,
                                      raw_ostream::MAGENTA};
  const unsigned Index = Indices.lookup(M.Name);
  OS.changeColor(Colours.at(Index % Colours.size()))
      << std::string(Count, Letters[Index % Letters.size()]);
  OS.resetColor();
}

static void printMap(StringRef Label, const Arrangement &A, bool ShowsSpare,
                     uint64_t CellBytes, const Legend &Letters,
                     raw_ostream &OS) {
  const uint64_t CellBits = CellBytes * ByteBits;
  std::vector<const Member *> Owners(llvm::divideCeil(A.Size, CellBytes));
  for (const Member &M : A.Members)
    for (uint64_t Cell = M.OffsetBits / CellBits;
         M.SizeBits && Cell * CellBits < M.endBits() && Cell < Owners.size();
         ++Cell)
      if (!Owners[Cell])
        Owners[Cell] = &M;

  const uint64_t Cells =
      llvm::divideCeil(A.Size + (ShowsSpare ? A.Heap.Spare : 0), CellBytes);
  OS << formatv("  {0,-6}", Label);
  for (uint64_t Cell = 0; Cell < Cells; ++Cell) {
    if (Cell && Cell % RowCells == 0)
      OS << "\n        ";
    if (Cell % GroupCells == 0)
      OS << ' ';
    if (Cell >= Owners.size()) {
      OS << '_';
    } else if (Owners[Cell]) {
      Letters.print(*Owners[Cell], OS);
    } else {
      OS.changeColor(raw_ostream::RED, /*Bold=*/true) << '.';
      OS.resetColor();
    }
  }
  OS << '\n';
}

void printByteMaps(const Entry &E, const Legend &Letters, raw_ostream &OS) {
  const uint64_t CellBytes = llvm::PowerOf2Ceil(llvm::divideCeil(
      std::max<uint64_t>(E.Size + E.Heap.Spare, 1), MostCells));
  printMap("now", E, !E.isLowerBound(), CellBytes, Letters, OS);
  if (E.Suggested)
    printMap("best", *E.Suggested, !E.isLowerBound(), CellBytes, Letters, OS);
  if (CellBytes > 1)
    OS << formatv("         (one character is {0} bytes)\n", CellBytes);
}

} // namespace padlint
