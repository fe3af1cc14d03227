// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Edits a record's definition into the advised order.

#ifndef PADLINT_REWRITE_DEFINITION_H
#define PADLINT_REWRITE_DEFINITION_H

#include "describe/Reordering.h"
#include "model/SourceNotes.h"
#include "rewrite/Edits.h"

namespace padlint {

/// \p Read must give null-terminated text.
Expected<std::vector<Edit>>
rewriteDefinition(const Record &R, const Reordering &Plan, SourceReader Read);

} // namespace padlint

#endif // PADLINT_REWRITE_DEFINITION_H
