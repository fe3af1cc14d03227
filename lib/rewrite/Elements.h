// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the elements of a comma-separated list in the text.

#ifndef PADLINT_REWRITE_ELEMENTS_H
#define PADLINT_REWRITE_ELEMENTS_H

#include "model/Use.h"
#include "rewrite/Edits.h"

namespace padlint {

struct Element {
  /// With the comments before the value.
  unsigned Begin = 0;
  unsigned ValueBegin = 0;
  unsigned End = 0;
  /// The comment at the end of its line, with the space before it. Where there
  /// is none, this is empty and where one would go.
  unsigned NoteBegin = 0;
  unsigned NoteEnd = 0;
};

struct WrittenList {
  std::vector<Element> All;
  bool HasDirectives = false;
};

/// Refuses if the text does not have the elements that the parser saw, as when
/// one macro stands for several.
Expected<WrittenList> findElements(StringRef Text, const OrderedList &List);

} // namespace padlint

#endif // PADLINT_REWRITE_ELEMENTS_H
