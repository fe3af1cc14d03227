// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Follows one record through the graph, to whatever can see its layout.

#ifndef PADLINT_FLOW_TRACER_H
#define PADLINT_FLOW_TRACER_H

#include "flow/Arrivals.h"
#include "flow/Search.h"

namespace padlint {

struct TraceContext {
  const Graph &G;
  const Shapes &Types;
  Arrivals &Casts;
  Pins &Out;
  /// Code that is loaded at run time is no obstacle.
  bool AllowsABI = false;
  /// If set, it is told of every visit.
  llvm::function_ref<void(const Visit &)> Watch = {};
};

/// Follows the address of the record \p Root to where it goes, and each pointer
/// that is taken for one back to where its memory comes from.
void traceRecord(const TraceContext &Context, NodeId Root);

/// Finds out whether the array \p Part of \p Record is read in wider units.
void traceBuffer(const TraceContext &Context, const Shape &Record,
                 const Shape::Part &Part);

} // namespace padlint

#endif // PADLINT_FLOW_TRACER_H
