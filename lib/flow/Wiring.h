// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Adds edges to a graph together with what follows from them: the contents of
/// pointers to pointers, the targets of function pointers, and all that code
/// out of sight can reach.

#ifndef PADLINT_FLOW_WIRING_H
#define PADLINT_FLOW_WIRING_H

#include "flow/Graph.h"
#include "flow/Shapes.h"
#include "llvm/ADT/SparseBitVector.h"
#include <map>

namespace padlint {

class Wiring {
public:
  Wiring(Graph &G, const Shapes &Types) : G(G), Types(Types) {}

  NodeId nodeOf(const Holder &H);
  NodeId contentsOf(NodeId Pointer);
  /// What pointers to pointers held when they were made `void *`.
  NodeId erased() const { return Erased; }
  void connect(const Edge &E);
  void equate(NodeId A, NodeId B, const Spot &At);

  void bind(uint32_t Site, uint32_t Callee);
  void addIndirectCall(LinkedCall Site, NodeId Pointer);
  void pointAtFunction(NodeId Id, uint32_t Index);
  void pointAtOutsider(NodeId Id, Code Outsider);

  void markForeign(NodeId Id, Code From, const Spot &At, NodeId Through = 0);
  void leak(NodeId Id, Code To, const Spot &At, bool IsWritten = true);
  void leakCall(const LinkedCall &Site, Code To);
  void leakFunction(uint32_t Index, Code To, const Spot &At);

  /// Binds the indirect calls. Call once all the routines are in the graph.
  void followTargets();
  /// Marks the arguments of the calls that followTargets() left unbound.
  void markUnsetCallbacks();

private:
  void addTargets(NodeId Id, const llvm::SparseBitVector<> &More);
  void addTarget(NodeId Id, unsigned Target);
  void addReachedFrom(SymbolKey Record, SmallVectorImpl<NodeId> &Into);
  bool carriesCode(const Edge &E) const;

  Graph &G;
  const Shapes &Types;
  llvm::DenseMap<NodeId, NodeId> Contents;
  NodeId Erased = G.add({.IsShared = true});

  /// The functions that each node may point to, and those yet to be passed on.
  llvm::DenseMap<NodeId, llvm::SparseBitVector<>> Targets;
  std::map<NodeId, llvm::SparseBitVector<>> NewTargets;
  llvm::DenseMap<NodeId, SmallVector<uint32_t, 1>> CallsThrough;
  llvm::DenseSet<std::pair<NodeId, unsigned>> Leaked;
  llvm::DenseSet<std::pair<uint32_t, unsigned>> LeakedFunctions;
};

} // namespace padlint

#endif // PADLINT_FLOW_WIRING_H
