// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "flow/Summaries.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"
#include <set>

namespace padlint {

namespace {
/// What becomes of one parameter.
struct Effect {
  unsigned Parameter = 0;
  /// The parameter that it is copied to or from. Nothing if it is returned.
  std::optional<unsigned> Partner;
  Step::Kind Is = Step::Assign;

  auto operator<=>(const Effect &) const = default;
};

using Reach = llvm::SmallSetVector<std::pair<NodeId, unsigned>, 16>;
} // namespace

/// The nodes of one call of a function that \p Start flows to, or else from,
/// each with the Step::Kind that prevails on the way.
static Reach reachWithin(const Graph &G, NodeId Start, bool Forward) {
  Reach Found;
  if (Start && !G.Nodes[Start].IsShared)
    Found.insert({Start, Step::Assign});
  size_t Next = 0;
  while (Next < Found.size()) {
    const auto [Id, Kind] = Found[Next++];
    for (const uint32_t Index : Forward ? G.Nodes[Id].Out : G.Nodes[Id].In) {
      const Edge &E = G.Edges[Index];
      const NodeId Other = Forward ? E.To : E.From;
      if (E.Call == Edge::None && !G.Nodes[Other].IsShared)
        Found.insert({Other, std::max<unsigned>(Kind, E.Is)});
    }
  }
  return Found;
}

/// Adds what comes of a copy between parameter \p Index of \p F and \p Other.
static void addCopy(const Graph &G, const Function &F, unsigned Index,
                    NodeId Other, std::set<Effect> &Into) {
  for (const auto &[Origin, Kind] : reachWithin(G, Other, /*Forward=*/false)) {
    for (const unsigned Partner :
         llvm::seq<unsigned>(F.Source->Parameters.size()))
      if (Partner != Index && F.parameter(Partner) == Origin &&
          G.Nodes[Origin].Is != Form::Integer)
        Into.insert({Index, Partner});
  }
  // A duplicate is as good as the original.
  if (reachWithin(G, Other, /*Forward=*/true)
          .contains({F.result(), Step::Assign}))
    Into.insert({Index, std::nullopt});
}

static std::set<Effect> findEffects(const Graph &G, const Function &F) {
  std::set<Effect> Effects;
  for (const unsigned Index :
       llvm::seq<unsigned>(F.Source->Parameters.size())) {
    for (const auto &[Id, Kind] :
         reachWithin(G, F.parameter(Index), /*Forward=*/true)) {
      if (Id == F.result())
        Effects.insert({Index, std::nullopt, static_cast<Step::Kind>(Kind)});
      for (const Mark &M : G.Nodes[Id].Marks)
        if (M.Is == Mark::Copied && Kind != Step::Pass &&
            G.Nodes[F.parameter(Index)].Is != Form::Integer)
          addCopy(G, F, Index, M.Other, Effects);
    }
  }
  return Effects;
}

static void apply(const Effect &What, const LinkedCall &C, StringRef Callee,
                  Graph &G) {
  auto Argument = [&](unsigned Index) {
    return Index < C.Arguments.size() ? C.Arguments[Index] : 0;
  };
  Spot At = C.At;
  At.Name = Callee;
  if (!What.Partner)
    G.connect({Argument(What.Parameter), C.Result, At, What.Is, Edge::None,
               C.At.IsIndirect});
  else if (Argument(*What.Partner))
    G.mark(Argument(What.Parameter),
           {Mark::Copied, At, Code::Verbatim, Argument(*What.Partner)});
}

void applySummaries(Graph &G) {
  std::vector<std::set<Effect>> Applied(G.Functions.size());
  llvm::SetVector<uint32_t> Pending;
  for (const uint32_t Index : llvm::seq<uint32_t>(G.Functions.size()))
    Pending.insert(Index);
  while (!Pending.empty()) {
    const uint32_t Index = Pending.pop_back_val();
    const Function &F = G.Functions[Index];
    for (const Effect &What : findEffects(G, F)) {
      if (!Applied[Index].insert(What).second)
        continue;
      for (const uint32_t Site : F.Callers) {
        apply(What, G.Calls[Site], F.Source->Name, G);
        Pending.insert(G.Calls[Site].Caller);
      }
    }
  }
}

} // namespace padlint
