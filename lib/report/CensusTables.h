// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A census as tables, which the text and the Markdown both show.

#ifndef PADLINT_REPORT_CENSUSTABLES_H
#define PADLINT_REPORT_CENSUSTABLES_H

#include "report/Formats.h"

namespace padlint {

struct CensusTable {
  struct Row {
    std::vector<std::string> Figures;
    /// The rest is users' text.
    std::string Subject;
    std::vector<std::string> Details = {};
    /// How far down a tree the subject is.
    unsigned Depth = 0;
  };

  std::string Title;
  /// Those of the figures, and then that of the subject.
  std::vector<std::string> Headings;
  std::vector<Row> Rows = {};
  /// The number that were left out.
  size_t Omitted = 0;
  /// Our own sentences, which follow the rows.
  std::vector<std::string> Remarks = {};
};

/// The plan first. \p Spell gives the text of a place.
std::vector<CensusTable>
tabulate(const Census &Counted, CensusView View,
         llvm::function_ref<std::string(const Location &)> Spell);

} // namespace padlint

#endif // PADLINT_REPORT_CENSUSTABLES_H
