// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "flow/Observers.h"
#include "flow/Linker.h"
#include "flow/Summaries.h"
#include "flow/Tracer.h"

namespace padlint {

std::set<OrderFact> findObservers(const Program &Source,
                                  const FlowOptions &Options) {
  const Shapes Types(Source);
  Graph G = link(Source, Types, Options);
  applySummaries(G);
  Arrivals Casts(G, Types);
  Pins Found(Types);
  const TraceContext Context{G, Types, Casts, Found, Options.AllowsABI};
  for (const auto &[Id, N] : llvm::enumerate(G.Nodes))
    if (N.isRecord() && !Types.isStorage(N.Key))
      traceRecord(Context, Id);
  for (const Shape &Record : llvm::make_second_range(Source.Shapes))
    for (const Shape::Part &Part : Record.Parts)
      if (Record.Site && Part.IsArray && !Part.Nested)
        traceBuffer(Context, Record, Part);

  std::set<OrderFact> Facts = Found.take();
  if (G.StartsThread)
    for (const Record &R : llvm::make_second_range(Source.Records))
      if (R.Site && llvm::any_of(R.Fields, [](const Field &F) {
            return F.BitWidth.has_value();
          }))
        Facts.insert({.Site = R.Site,
                      .Is = OrderFact::SharedByThreads,
                      .Why = because(Code::SeparateBitFields),
                      .Where = G.StartsThread->where()});
  return Facts;
}

llvm::DenseSet<SymbolKey> findCallees(const Program &Source) {
  llvm::DenseSet<SymbolKey> Keys;
  for (const Routine &R : llvm::make_second_range(Source.Routines)) {
    for (const Call &C : R.Calls)
      Keys.insert(C.Callee);
    for (const Holder &H : R.Holders)
      if (H.IsConstant)
        Keys.insert(H.Key);
  }
  return Keys;
}

} // namespace padlint
