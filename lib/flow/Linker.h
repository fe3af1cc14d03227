// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Joins the routines of all files into one graph.

#ifndef PADLINT_FLOW_LINKER_H
#define PADLINT_FLOW_LINKER_H

#include "flow/Graph.h"
#include "flow/Options.h"
#include "flow/Shapes.h"

namespace padlint {

/// Binds each call to the functions that it can reach, and marks what goes to
/// or comes from code that is out of sight. The result points into \p Source.
Graph link(const Program &Source, const Shapes &Types,
           const FlowOptions &Options);

} // namespace padlint

#endif // PADLINT_FLOW_LINKER_H
