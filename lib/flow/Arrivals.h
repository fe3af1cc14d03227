// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Tells whether a cast can be accounted for by a value of the type that it
/// casts to.

#ifndef PADLINT_FLOW_ARRIVALS_H
#define PADLINT_FLOW_ARRIVALS_H

#include "flow/Graph.h"
#include "flow/Shapes.h"
#include "llvm/ADT/BitVector.h"
#include <map>

namespace padlint {

/// A container of `void *` is one node for all its users, so every type that is
/// put into one arrives at every cast of what is taken out. Where a value of
/// the cast's own type arrives too, the cast is taken to be meant for that one.
class Arrivals {
public:
  Arrivals(const Graph &G, const Shapes &Types);

  /// Whether a value that started with the type of \p E's end reaches its
  /// start.
  bool accountFor(const Edge &E);

  /// Whether so many record types reach \p Id that it must be a container's.
  bool isCrowded(NodeId Id) const { return TypeCounts[Id] == Crowd; }

  /// Whether the integer \p Id can have been made from a pointer.
  bool mayBeAddress(NodeId Id) const { return Addresses[Id]; }

private:
  static constexpr uint8_t Crowd = 4;

  void countTypes(NodeId Record);
  bool includeData(unsigned Size, NodeId Id);
  llvm::BitVector spread(SmallVector<NodeId> Pending,
                         llvm::function_ref<bool(const Node &)> Passes) const;

  const Graph &G;
  llvm::BitVector Addresses;
  /// For each node, how many record types reach it, up to a crowd.
  std::vector<uint8_t> TypeCounts;
  /// For each record, those that it starts with, that start with it, or that it
  /// is cast to or from.
  llvm::DenseMap<NodeId, SmallVector<NodeId>> Kin;
  /// By the size of an element: where pointers to numbers arrive.
  std::map<unsigned, llvm::BitVector> OfData;
  /// The records that have been followed, and the casts to them that they
  /// reach.
  llvm::DenseSet<NodeId> Followed;
  llvm::DenseSet<std::pair<NodeId, NodeId>> Accounted;
};

} // namespace padlint

#endif // PADLINT_FLOW_ARRIVALS_H
