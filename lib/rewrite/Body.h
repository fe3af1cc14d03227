// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Cuts the text between a record's braces into declarations.

#ifndef PADLINT_REWRITE_BODY_H
#define PADLINT_REWRITE_BODY_H

#include "rewrite/Edits.h"

namespace padlint {

/// A declaration with its comments, or a whole #if group.
struct Chunk {
  enum Kind : uint8_t { Declaration, Label, Directive, Group };

  Kind Is = Declaration;
  /// With the comments above and beside it.
  unsigned Begin = 0;
  unsigned End = 0;
  /// Without them.
  unsigned CodeBegin = 0;
  unsigned CodeEnd = 0;

  /// If the comments above it open a Doxygen group, where its own text starts.
  unsigned GroupBegin = 0;
  /// If the comment after it closes one, where its own text ends.
  unsigned GroupEnd = 0;
  /// For an #if: the chunks of each branch.
  std::vector<std::vector<Chunk>> Branches;

  bool holds(unsigned Position) const {
    return CodeBegin <= Position && Position < CodeEnd;
  }
};

/// The chunks after the brace at \p Open of \p Text. \p Fields are the sorted
/// positions of the fields: without the AST, they are what tells a macro that
/// declares one from an attribute.
Expected<std::vector<Chunk>> splitBody(StringRef Text, unsigned Open,
                                       ArrayRef<unsigned> Fields);

/// For `char a, *b;` the texts `char a;` and `char *b;`. \p Names are the
/// positions of the names.
Expected<std::vector<std::string>>
splitDeclarators(StringRef Text, const Chunk &Whole, ArrayRef<unsigned> Names);

} // namespace padlint

#endif // PADLINT_REWRITE_BODY_H
