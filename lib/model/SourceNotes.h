// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What is kept of the source text: suppression comments, and lines to quote.

#ifndef PADLINT_MODEL_SOURCENOTES_H
#define PADLINT_MODEL_SOURCENOTES_H

#include "model/Location.h"
#include "model/Reason.h"
#include <map>

namespace padlint {

/// A `padlint: keep` or a NOLINT comment.
struct Marker {
  unsigned Line = 0;
  unsigned Column = 0;
  /// The lines that the comment applies to.
  unsigned First = 0;
  unsigned Last = 0;
  /// For NOLINT, the globs in its parentheses; "*" if it has none.
  std::string Checks;
  /// For a NOLINTBEGIN, the column of its NOLINTEND.
  unsigned EndColumn = 0;

  bool isKeep() const { return Checks.empty(); }
  bool covers(const Location &Where) const {
    if (!EndColumn)
      return First <= Where.Line && Where.Line <= Last;
    const std::pair Place(Where.Line, Where.Column);
    return std::pair(First, Column) < Place &&
           Place < std::pair(Last, EndColumn);
  }

  void map(auto &IO) {
    IO("line", Line);
    IO("column", Column);
    IO("first", First);
    IO("last", Last);
    IO("checks", Checks);
    IO.sparse("end_column", EndColumn);
  }
};

struct FileNotes {
  std::vector<Marker> Markers;
  /// The lines of records and markers, by number.
  std::map<unsigned, std::string> Lines;
  /// The file says that a program wrote it.
  bool Generated = false;
  /// Why the file is taken for another project's, if it is.
  Reason Vendored;

  void map(auto &IO) {
    IO("markers", Markers);
    IO("lines", Lines);
    IO("generated", Generated);
    IO.worded("vendored", Vendored);
  }
};

/// By Location::File.
using SourceNotes = std::map<std::string, FileNotes>;

/// Gives the text of a Location::File, or nothing if it cannot be read.
using SourceReader = llvm::function_ref<std::optional<StringRef>(StringRef)>;

} // namespace padlint

#endif // PADLINT_MODEL_SOURCENOTES_H
