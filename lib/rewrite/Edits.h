// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Edits of source text.

#ifndef PADLINT_REWRITE_EDITS_H
#define PADLINT_REWRITE_EDITS_H

#include "model/Report.h"

namespace padlint {

// Not tooling::Replacements, which holds one file's edits and merges or rejects
// those that meet. A record's edits span files, must outlive Clang in a report,
// and must be told apart from another record's, so that one can wait a round.

/// Whether making one of two edits would move or remove the other's place.
bool overlap(const Edit &A, const Edit &B);

/// \p Text, which starts at \p Origin of its file, after \p Edits, which are
/// sorted and do not overlap.
std::string applyEdits(StringRef Text, ArrayRef<Edit> Edits,
                       unsigned Origin = 0);

/// The edits of one file that do what \p First and then \p Second do.
std::vector<Edit> composeEdits(ArrayRef<Edit> First, ArrayRef<Edit> Second);

/// Questions about the lines around a position.
class Lines {
public:
  explicit Lines(StringRef Text) : Text(Text) {}

  unsigned startOf(unsigned Position) const;
  /// Before the line break.
  unsigned endOf(unsigned Position) const;
  /// After the line break.
  unsigned nextStart(unsigned Position) const;
  bool startsLine(unsigned Position) const {
    return Text.slice(startOf(Position), Position).ltrim().empty();
  }
  bool endsLine(unsigned Position) const {
    return Text.slice(Position, endOf(Position)).ltrim().empty();
  }
  bool areOnOneLine(unsigned A, unsigned B) const {
    return !Text.slice(A, B).contains('\n');
  }
  StringRef indentOf(unsigned Position) const;
  /// The line break of the line at \p Position.
  StringRef lineBreak(unsigned Position) const;

private:
  StringRef Text;
};

} // namespace padlint

#endif // PADLINT_REWRITE_EDITS_H
