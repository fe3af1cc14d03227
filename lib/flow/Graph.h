// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The holders of all routines as one graph, with calls bound to their callees.

#ifndef PADLINT_FLOW_GRAPH_H
#define PADLINT_FLOW_GRAPH_H

#include "model/Flow.h"
#include "model/Reason.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace padlint {

using NodeId = uint32_t;

/// Where something is written. The strings belong to the program.
struct Spot {
  const Routine *In = nullptr;
  unsigned Line = 0;
  unsigned Column = 0;
  /// The function, variable or field that it is about.
  StringRef Name = {};
  /// It is a call through a pointer.
  bool IsIndirect = false;

  Location where() const {
    return In ? Location{In->File, Line, Column} : Location();
  }
};

struct Edge {
  enum Crossing : uint8_t {
    None,
    Enters,
    Leaves,
    /// It returns new memory, which is a different object for each caller.
    LeavesAllocator,
  };

  NodeId From = 0;
  NodeId To = 0;
  Spot At = {};
  Step::Kind Is = Step::Assign;
  Crossing Call = None;
  /// Other values take the same edge to other ends, as through a function
  /// pointer.
  bool Merges = false;
  /// See Holder::IsMeasured.
  bool IsMeasured = false;
};

/// Something that is done with an address, or that is known of its memory.
struct Mark {
  enum Kind : uint8_t {
    // Readers.
    Accessed,
    Compared,
    BitCast,
    /// Goes to code that is out of sight. Why says which.
    Escapes,
    /// Goes to a function pointer that is never set, or a field that is never
    /// read.
    GoesToNoOne,
    /// Filled, copied or sorted with a length.
    Spanned,
    /// Copied to or from Other.
    Copied,

    // Origins.
    /// The layout of the memory is not the program's to choose. Why says why.
    Foreign,
    /// A parameter of a function that no one in sight calls.
    Unsupplied,
  };

  Kind Is = Accessed;
  Spot At = {};
  Code Why = Code::Verbatim;
  NodeId Other = 0;
};

struct Node {
  Form Is = Form::Void;
  /// See Holder.
  unsigned Size = 0;
  SymbolKey Key = 0;
  StringRef Name = {};
  /// Many calls and many objects use it, as they do a field or a global.
  bool IsShared = false;
  /// Indices into Graph::Edges.
  SmallVector<uint32_t, 2> Out = {};
  SmallVector<uint32_t, 2> In = {};
  SmallVector<Mark, 0> Marks = {};

  bool isRecord() const { return Is == Form::Record; }
};

/// A routine, with its holders as nodes. Node 0 stands for none.
struct Function {
  const Routine *Source = nullptr;
  /// Indexed by HolderId.
  std::vector<NodeId> Nodes;
  /// Indices into Graph::Calls.
  std::vector<uint32_t> Callers = {};
  bool IsAllocator = false;

  NodeId result() const { return Nodes[Source->Result]; }
  NodeId parameter(size_t Index) const {
    return Nodes[Index < Source->Parameters.size() ? Source->Parameters[Index]
                                                   : Source->Rest];
  }
};

struct LinkedCall {
  /// An index into Graph::Functions.
  uint32_t Caller = 0;
  Spot At;
  SmallVector<NodeId, 4> Arguments;
  NodeId Result = 0;
};

struct Graph {
  std::vector<Node> Nodes{1};
  std::vector<Edge> Edges;
  std::vector<Function> Functions;
  std::vector<LinkedCall> Calls;
  /// The nodes of records, fields and globals.
  llvm::DenseMap<SymbolKey, NodeId> Shared;
  /// Some routine takes the offset of a field of each of these records.
  llvm::DenseSet<NodeId> HasOffsetsTaken;
  /// Where the program starts a thread, if it does.
  std::optional<Spot> StartsThread;

  NodeId add(Node N) {
    Nodes.push_back(std::move(N));
    return Nodes.size() - 1;
  }

  /// Returns false for an edge that would change nothing.
  bool connect(const Edge &E) {
    if (!E.From || !E.To || (E.From == E.To && E.Is == Step::Assign))
      return false;
    Nodes[E.From].Out.push_back(Edges.size());
    Nodes[E.To].In.push_back(Edges.size());
    Edges.push_back(E);
    return true;
  }

  void mark(NodeId Id, const Mark &M) {
    if (Id)
      Nodes[Id].Marks.push_back(M);
  }
};

} // namespace padlint

#endif // PADLINT_FLOW_GRAPH_H
