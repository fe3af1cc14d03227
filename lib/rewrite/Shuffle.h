// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Moves the declarations between one pair of braces into a new order.

#ifndef PADLINT_REWRITE_SHUFFLE_H
#define PADLINT_REWRITE_SHUFFLE_H

#include "model/Record.h"
#include "rewrite/Body.h"

namespace padlint {

struct Section;

struct PlacedField {
  /// See FieldSource::Position.
  unsigned Position = 0;
  /// Its index in the new order.
  unsigned Rank = 0;
  Access Visibility = Access::Public;
  /// It goes to other braces.
  bool Leaves = false;
};

/// The text of one or more fields that move together.
struct Piece {
  std::string Text;
  unsigned Rank = 0;
  Access Visibility = Access::Public;
  /// It starts with a directive, or ends with one or with a line comment.
  bool NeedsOwnLines = false;
  bool Leaves = false;
  /// A blank line sets it apart, and will in its new place.
  bool IsSetApart = false;
  /// Wherever it goes, this is written over it.
  const Section *Heading = nullptr;
};

struct Shuffle {
  std::string File;
  StringRef Text;
  /// The position of the opening brace.
  unsigned Open = 0;
  /// By position. There is at least one.
  std::vector<PlacedField> Fields;
  /// Declarations from elsewhere, which take their places by rank.
  std::vector<Piece> Arriving;
  bool IsObjC = false;
};

/// Appends the edits to \p Edits, and the pieces that leave to \p Leaving. Only
/// the declarations that move, and those that they land beside, are touched.
Error shuffle(const Shuffle &Task, std::vector<Edit> &Edits,
              std::vector<Piece> &Leaving);

/// `private:` or `@private`.
std::string spellLabel(Access Visibility, bool IsObjC);

} // namespace padlint

#endif // PADLINT_REWRITE_SHUFFLE_H
