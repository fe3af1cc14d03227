// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Tells each call what its callee does with that call's own arguments.

#ifndef PADLINT_FLOW_SUMMARIES_H
#define PADLINT_FLOW_SUMMARIES_H

#include "flow/Graph.h"

namespace padlint {

/// Where a function returns a parameter, or copies between two, gives each of
/// its calls an edge or a mark of its own. A search then need not come out of a
/// function that it went into, which would lead it to every caller.
void applySummaries(Graph &G);

} // namespace padlint

#endif // PADLINT_FLOW_SUMMARIES_H
