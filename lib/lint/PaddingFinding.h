// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Words the findings about padding.

#ifndef PADLINT_LINT_PADDINGFINDING_H
#define PADLINT_LINT_PADDINGFINDING_H

#include "describe/Dependents.h"

namespace padlint {

/// The finding for \p Worst, the layout that \p Plan shrinks most. \p Layouts
/// are all those of the definition.
Finding describePadding(const Entry &Worst, const Suggestion &Better,
                        ArrayRef<Entry> Layouts, const Reordering &Plan,
                        ArrayRef<Dependent> Embedders);

/// The finding for a class that cannot shrink, but whose \p Subclasses do if
/// \p Plan leaves them its tail.
Finding describeTail(const Entry &Class, const Suggestion &Better,
                     const Reordering &Plan, ArrayRef<Dependent> Subclasses);

} // namespace padlint

#endif // PADLINT_LINT_PADDINGFINDING_H
