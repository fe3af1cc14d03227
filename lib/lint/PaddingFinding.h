// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Words the findings about padding.

#ifndef PADLINT_LINT_PADDINGFINDING_H
#define PADLINT_LINT_PADDINGFINDING_H

#include "lint/Entries.h"

namespace padlint {

/// A record that shrinks along with another.
struct SideEffect {
  std::string Name;
  uint64_t Size = 0;
  uint64_t NewSize = 0;
  uint64_t HeapSaving = 0;
};

/// The finding for \p Worst, the layout that \p Plan shrinks most. \p Layouts
/// are all those of the definition.
Finding describePadding(const Entry &Worst, const Suggestion &Better,
                        ArrayRef<Entry> Layouts, const Advice &Plan,
                        ArrayRef<SideEffect> Embedders);

/// The finding for a class that cannot shrink, but whose \p Subclasses do if
/// \p Plan leaves them its tail.
Finding describeTail(const Entry &Class, const Suggestion &Better,
                     const Advice &Plan, ArrayRef<SideEffect> Subclasses);

} // namespace padlint

#endif // PADLINT_LINT_PADDINGFINDING_H
