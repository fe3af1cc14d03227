// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The output of `padlint census`.

#include "report/CensusTables.h"
#include "report/Formats.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

static void printTable(const CensusTable &Table, raw_ostream &OS) {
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
  OS << '\n';
  OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true) << Table.Title;
  OS.resetColor() << '\n';
  if (!Headings.empty())
    PrintLine(Headings, Table.Headings.back());
  for (const CensusTable::Row &Row : Table.Rows) {
    PrintLine(Row.Figures, Row.Subject);
    for (const std::string &Detail : Row.Details)
      PrintLine({}, "  " + Detail);
  }
  if (Table.Omitted)
    PrintLine({}, formatv("and {0} more", Table.Omitted).str());
}

void printCensus(const Census &Counted, size_t MostRows, const PathStyle &Paths,
                 raw_ostream &OS) {
  for (const std::string &Line : summariseCensus(Counted))
    OS << Line << '\n';
  for (const CensusTable &Table :
       tabulate(Counted, MostRows,
                [&](const Location &Where) { return Paths.spell(Where); }))
    printTable(Table, OS);
}

void writeCensusAsMarkdown(const Census &Counted, size_t MostRows,
                           raw_ostream &OS) {
  OS << "## Census\n\n" << llvm::join(summariseCensus(Counted), "\n") << '\n';
  auto Spell = [](const Location &Where) {
    return Where.File + ":" + std::to_string(Where.Line);
  };
  for (const CensusTable &Table : tabulate(Counted, MostRows, Spell)) {
    OS << "\n### " << Table.Title << "\n\n| "
       << llvm::join(Table.Headings, " | ") << " |\n|";
    for (size_t Column = 1; Column < Table.Headings.size(); ++Column)
      OS << " ---: |";
    OS << " --- |\n";
    for (const CensusTable::Row &Row : Table.Rows) {
      OS << "| ";
      for (const std::string &Figure : Row.Figures)
        OS << Figure << " | ";
      OS << escapeMarkdown(Row.Subject);
      for (const std::string &Detail : Row.Details)
        OS << "<br>" << escapeMarkdown(Detail);
      OS << " |\n";
    }
    if (Table.Omitted)
      OS << formatv("\nAnd {0} more.\n", Table.Omitted);
  }
}

} // namespace padlint
