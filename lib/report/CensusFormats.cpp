// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The output of `padlint census`.

#include "report/CensusTables.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

/// \p Text in lines of at most \p Width bytes, unless one word has more.
static SmallVector<StringRef> wrapped(StringRef Text, size_t Width) {
  SmallVector<StringRef> Lines;
  while (!Text.empty()) {
    size_t End =
        Text.size() <= Width ? Text.size() : Text.rfind(' ', Width + 1);
    if (End == StringRef::npos)
      End = Text.find(' ');
    Lines.push_back(Text.take_front(End));
    Text = Text.substr(End).ltrim(' ');
  }
  return Lines;
}

static void printTable(const CensusTable &Table, raw_ostream &OS) {
  constexpr size_t DetailWidth = 72;
  const ArrayRef<std::string> Headings = ArrayRef(Table.Headings).drop_back();
  std::vector<size_t> Widths;
  for (const auto [Column, Heading] : llvm::enumerate(Headings)) {
    size_t &Width = Widths.emplace_back(Heading.size());
    for (const CensusTable::Row &Row : Table.Rows)
      Width = std::max(Width, Row.Figures[Column].size());
  }
  auto PrintLine = [&](ArrayRef<std::string> Figures, StringRef Text) {
    for (const auto [Column, Width] : llvm::enumerate(Widths))
      OS << llvm::right_justify(Figures.empty() ? "" : Figures[Column],
                                Width + 2);
    OS << "  " << printable(Text) << '\n';
  };
  OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true) << Table.Title;
  OS.resetColor() << '\n';
  if (!Headings.empty() && !Table.Rows.empty())
    PrintLine(Headings, Table.Headings.back());
  for (const CensusTable::Row &Row : Table.Rows) {
    PrintLine(Row.Figures,
              std::string(size_t{2} * Row.Depth, ' ') + Row.Subject);
    for (const std::string &Detail : Row.Details)
      for (const StringRef Line : wrapped(Detail, DetailWidth))
        PrintLine({}, "  " + Line.str());
  }
  if (Table.Omitted)
    PrintLine({}, formatv("and {0} more", Table.Omitted).str());
  for (const std::string &Remark : Table.Remarks)
    OS << Remark << '\n';
}

void printCensus(const Census &Counted, CensusView View, const PathStyle &Paths,
                 raw_ostream &OS) {
  llvm::ListSeparator BlankLine("\n");
  for (const CensusTable &Table :
       tabulate(Counted, View,
                [&](const Location &Where) { return Paths.spell(Where); }))
    printTable(Table, OS << BlankLine);
}

static void writeRows(const CensusTable &Table, raw_ostream &OS) {
  OS << "\n| " << llvm::join(Table.Headings, " | ") << " |\n|";
  for (size_t Column = 1; Column < Table.Headings.size(); ++Column)
    OS << " ---: |";
  OS << " --- |\n";
  for (const CensusTable::Row &Row : Table.Rows) {
    OS << "| ";
    for (const std::string &Figure : Row.Figures)
      OS << Figure << " | ";
    for (unsigned Level = 0; Level < Row.Depth; ++Level)
      OS << "&emsp;";
    OS << escapeMarkdown(Row.Subject);
    for (const std::string &Detail : Row.Details)
      OS << "<br>" << escapeMarkdown(Detail);
    OS << " |\n";
  }
  if (Table.Omitted)
    OS << formatv("\nAnd {0} more.\n", Table.Omitted);
}

void writeCensusAsMarkdown(const Census &Counted, CensusView View,
                           raw_ostream &OS) {
  OS << "## Census\n";
  for (const Cause &BlindSpot : Counted.BlindSpots)
    OS << "\n**Not counted:** " << escapeMarkdown(describeCause(BlindSpot))
       << '\n';
  auto Spell = [](const Location &Where) {
    return Where.File + ":" + std::to_string(Where.Line);
  };
  for (const CensusTable &Table : tabulate(Counted, View, Spell)) {
    OS << "\n### " << Table.Title << '\n';
    if (!Table.Rows.empty())
      writeRows(Table, OS);
    if (!Table.Remarks.empty())
      OS << '\n' << llvm::join(Table.Remarks, "\n") << '\n';
  }
}

} // namespace padlint
