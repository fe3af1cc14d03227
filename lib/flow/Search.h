// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A breadth-first search of the graph that remembers how it came to each node.

#ifndef PADLINT_FLOW_SEARCH_H
#define PADLINT_FLOW_SEARCH_H

#include "flow/Graph.h"
#include "flow/Pins.h"

namespace padlint {

/// What has happened to a value on its way. A node is visited once for each.
enum Trait : uint16_t {
  /// It went into a call, so it may not come out to every caller.
  InCall = 1,
  /// It passed a place where it mingled with other values.
  Merged = 2,
  /// It no longer points to the start.
  Moved = 4,
  /// It stands for a part of the record, by a constant offset or length.
  Partial = 8,
  /// See Holder::IsMeasured.
  Measured = 16,
  /// It is memory that the record's bytes were copied to or from.
  Copy = 32,
  /// The search goes against the flow.
  Backward = 64,
  /// It is any pointer into the record's memory, and not one made from its
  /// address.
  Alias = 128,
  /// The search has gone back into the allocator that the memory is from.
  InAllocator = 256,
  /// It goes back from a cast that values of the record's own type account for.
  Accounted = 512,
  /// After it had mingled, it was given to a function pointer, which may have
  /// been
  /// meant for any of the other values.
  Dispatched = 1024,
  /// It was given with a length, but still points to the one field, by its
  /// type.
  AtField = 2048,
};

struct Visit {
  NodeId At = 0;
  unsigned Traits = 0;
  /// An index of an earlier visit. The first visit names itself.
  uint32_t Previous = 0;
  const Edge *Along = nullptr;
  /// Set in place of Along, where a copy leads here.
  const Mark *Across = nullptr;

  bool has(unsigned Any) const { return Traits & Any; }
};

class Search {
public:
  Search(const Graph &G, NodeId Start) : G(G) { Visits.push_back({Start}); }

  /// Moves on to the next visit, if there is one.
  bool advance() { return ++Current < Visits.size(); }
  Visit current() const { return Visits[Current]; }

  /// Goes along \p E, or against it if \p Traits say so, unless that would come
  /// out of a call to another caller.
  void follow(const Edge &E, unsigned Traits);
  /// Goes on from \p Id as well, with \p Traits. \p Across may be null.
  void jump(NodeId Id, unsigned Traits, const Mark *Across);

  /// \p End, with the steps that lead to the current visit.
  Evidence explain(Cause End) const;

private:
  void add(const Visit &Next);

  const Graph &G;
  std::vector<Visit> Visits;
  uint32_t Current = 0;
  llvm::DenseSet<uint64_t> Seen;
};

} // namespace padlint

#endif // PADLINT_FLOW_SEARCH_H
