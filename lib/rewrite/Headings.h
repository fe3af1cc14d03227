// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the comments that describe a run of fields, and not just the first.

#ifndef PADLINT_REWRITE_HEADINGS_H
#define PADLINT_REWRITE_HEADINGS_H

#include "rewrite/Body.h"

namespace padlint {

/// The fields under a heading, or in a Doxygen group.
struct Section {
  /// The comments above the first field, up to the start of its own text.
  StringRef Opening;
  /// The comment that ends a group, with the space before it.
  StringRef Closing;
  /// Indices of chunks.
  size_t First = 0;
  size_t Last = 0;
};

/// \p Fields are the sorted positions of the fields.
std::vector<Section> findSections(StringRef Text, ArrayRef<Chunk> Chunks,
                                  ArrayRef<unsigned> Fields);

} // namespace padlint

#endif // PADLINT_REWRITE_HEADINGS_H
