// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "flow/Arrivals.h"

namespace padlint {

static SmallVector<NodeId>
findNodes(const Graph &G, llvm::function_ref<bool(const Node &)> Test) {
  SmallVector<NodeId> Found;
  for (const auto &[Id, N] : llvm::enumerate(G.Nodes))
    if (Test(N))
      Found.push_back(Id);
  return Found;
}

Arrivals::Arrivals(const Graph &G, const Shapes &Types)
    : G(G), TypeCounts(G.Nodes.size()) {
  for (const NodeId Outer : findNodes(G, std::mem_fn(&Node::isRecord))) {
    countTypes(Outer);
    for (const SymbolKey Key : Types.leading(G.Nodes[Outer].Key)) {
      Kin[Outer].push_back(G.Shared.lookup(Key));
      Kin[G.Shared.lookup(Key)].push_back(Outer);
    }
    for (const uint32_t Index : G.Nodes[Outer].Out) {
      if (const Edge &E = G.Edges[Index];
          E.Is == Step::Assign && G.Nodes[E.To].isRecord()) {
        Kin[Outer].push_back(E.To);
        Kin[E.To].push_back(Outer);
      }
    }
  }
  auto IsInteger = [](const Node &N) { return N.Is == Form::Integer; };
  Addresses = spread(findNodes(G, std::not_fn(IsInteger)), IsInteger);
}

/// What lies beyond a crowded node is crowded, so each is passed only a few
/// times.
void Arrivals::countTypes(NodeId Record) {
  llvm::DenseSet<NodeId> Reached;
  SmallVector<NodeId> Pending{Record};
  while (!Pending.empty()) {
    for (const uint32_t Index : G.Nodes[Pending.pop_back_val()].Out) {
      const Edge &E = G.Edges[Index];
      if (G.Nodes[E.To].isRecord() || isCrowded(E.To) ||
          E.Call == Edge::LeavesAllocator || !Reached.insert(E.To).second)
        continue;
      ++TypeCounts[E.To];
      Pending.push_back(E.To);
    }
  }
}

/// The nodes that \p Pending flow to, by way of those that \p Passes accepts.
llvm::BitVector
Arrivals::spread(SmallVector<NodeId> Pending,
                 llvm::function_ref<bool(const Node &)> Passes) const {
  llvm::BitVector Reached(G.Nodes.size());
  while (!Pending.empty()) {
    for (const uint32_t Index : G.Nodes[Pending.pop_back_val()].Out) {
      const Edge &E = G.Edges[Index];
      if (Reached[E.To] || E.Call == Edge::LeavesAllocator ||
          E.Is == Step::Overlap)
        continue;
      Reached.set(E.To);
      if (Passes(G.Nodes[E.To]))
        Pending.push_back(E.To);
    }
  }
  return Reached;
}

static bool isUntyped(const Node &N) { return !N.isRecord(); }

/// Whether a pointer to numbers of \p Size bytes reaches \p Id.
bool Arrivals::includeData(unsigned Size, NodeId Id) {
  auto IsSource = [&](const Node &N) {
    // What a cast from `void *` gives is no evidence for another such cast.
    return N.Is == Form::Data && N.Size == Size && (N.In.empty() || N.IsShared);
  };
  const auto [Known, IsNew] = OfData.try_emplace(Size);
  if (IsNew)
    Known->second = spread(findNodes(G, IsSource), isUntyped);
  return Known->second[Id];
}

bool Arrivals::accountFor(const Edge &E) {
  const Node &End = G.Nodes[E.To];
  if (!End.isRecord())
    return includeData(End.Size, E.From);
  if (Followed.insert(E.To).second) {
    const llvm::BitVector Reached = spread(Kin.lookup(E.To), isUntyped);
    for (const uint32_t Index : End.In)
      if (Reached[G.Edges[Index].From])
        Accounted.insert({G.Edges[Index].From, E.To});
  }
  return Accounted.contains({E.From, E.To});
}

} // namespace padlint
