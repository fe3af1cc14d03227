// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "flow/Wiring.h"
#include <array>

namespace padlint {

/// The kinds of code that are out of sight. As targets of function pointers,
/// they come before the functions.
static constexpr std::array Outsiders{Code::UnknownFunction, Code::LoadedCode,
                                      Code::Assembly};

static unsigned targetOf(Code Outsider) {
  const auto *Found = llvm::find(Outsiders, Outsider);
  return Found == Outsiders.end() ? 0 : Found - Outsiders.begin();
}

void Wiring::addTargets(NodeId Id, const llvm::SparseBitVector<> &More) {
  if (!Id || G.Nodes[Id].isRecord() || G.Nodes[Id].Is == Form::Data)
    return;
  llvm::SparseBitVector<> New;
  New.intersectWithComplement(More, Targets[Id]);
  if (New.empty())
    return;
  Targets[Id] |= New;
  NewTargets[Id] |= New;
}

void Wiring::addTarget(NodeId Id, unsigned Target) {
  llvm::SparseBitVector<> One;
  One.set(Target);
  addTargets(Id, One);
}

void Wiring::pointAtFunction(NodeId Id, uint32_t Index) {
  addTarget(Id, Outsiders.size() + Index);
}

void Wiring::pointAtOutsider(NodeId Id, Code Outsider) {
  addTarget(Id, targetOf(Outsider));
}

/// Code out of sight gives \p Id its value, be that data or a function.
void Wiring::markForeign(NodeId Id, Code From, const Spot &At, NodeId Through) {
  G.mark(Id, {Mark::Foreign, At, From, Through});
  pointAtOutsider(Id, From);
}

/// A `void *` that becomes a number, or is stepped, is taken to point to data.
bool Wiring::carriesCode(const Edge &E) const {
  return E.Is == Step::Assign && (G.Nodes[E.From].Is != Form::Void ||
                                  G.Nodes[E.To].Is != Form::Integer);
}

NodeId Wiring::nodeOf(const Holder &H) {
  if (!H.Key || H.IsConstant)
    return G.add({H.Is, H.Size});
  NodeId &Id = G.Shared[H.Key];
  if (!Id)
    Id = G.add({H.Is, H.Size, H.Key, H.Name, /*IsShared=*/true});
  return Id;
}

NodeId Wiring::contentsOf(NodeId Pointer) {
  NodeId &Id = Contents[Pointer];
  if (!Id)
    Id = G.add({.IsShared = true});
  return Id;
}

void Wiring::equate(NodeId A, NodeId B, const Spot &At) {
  connect({A, B, At});
  connect({B, A, At});
}

/// Two pointers to one variable must agree on what it holds.
void Wiring::connect(const Edge &E) {
  if (!G.connect(E))
    return;
  if (const auto Found = Targets.find(E.From);
      Found != Targets.end() && carriesCode(E))
    addTargets(E.To, llvm::SparseBitVector<>(Found->second));
  const bool FromIndirect = G.Nodes[E.From].Is == Form::Indirect;
  const bool ToIndirect = G.Nodes[E.To].Is == Form::Indirect;
  if (FromIndirect && ToIndirect)
    equate(contentsOf(E.From), contentsOf(E.To), E.At);
  else if (FromIndirect && G.Nodes[E.To].Is == Form::Void)
    connect({contentsOf(E.From), Erased, E.At});
}

/// The records that the fields of \p Record point to, and its other fields.
void Wiring::addReachedFrom(SymbolKey Record, SmallVectorImpl<NodeId> &Into) {
  for (const SymbolKey Key : Types.within(Record))
    for (const Shape *S : Types.of(Key))
      for (const Shape::Part &Part : S->Parts)
        Into.push_back(Part.Pointee
                           ? nodeOf({.Key = Part.Pointee, .Is = Form::Record})
                           : G.Shared.lookup(keyOfField(Key, Part.Name)));
}

/// Code out of sight gets \p Id, and with it all that its type leads to. With
/// \p IsWritten, that code may also be what gives it its value.
void Wiring::leak(NodeId Id, Code To, const Spot &At, bool IsWritten) {
  SmallVector<NodeId> Pending{Id};
  while (!Pending.empty()) {
    const NodeId Next = Pending.pop_back_val();
    if (!Next ||
        !Leaked.insert({Next, (2 * targetOf(To)) + (IsWritten || Next != Id)})
             .second)
      continue;
    // For a record that is only pointed to, Other is where the pointers start.
    G.mark(Next, {Mark::Escapes, At, To, Next == Id ? 0 : Id});
    if (IsWritten || Next != Id)
      markForeign(Next, To, At, Next == Id ? 0 : Id);
    if (const auto Found = Targets.find(Next); Found != Targets.end())
      NewTargets[Next] |= Found->second;
    if (G.Nodes[Next].Is == Form::Indirect)
      Pending.push_back(contentsOf(Next));
    if (G.Nodes[Next].isRecord())
      addReachedFrom(G.Nodes[Next].Key, Pending);
  }
}

void Wiring::leakCall(const LinkedCall &Site, Code To) {
  for (const NodeId Argument : Site.Arguments)
    leak(Argument, To, Site.At, /*IsWritten=*/false);
  if (G.Nodes[Site.Result].isRecord() ||
      G.Nodes[Site.Result].Is == Form::Indirect)
    leak(Site.Result, To, Site.At);
  else
    markForeign(Site.Result, To, Site.At);
}

/// Code out of sight calls the function \p Index.
void Wiring::leakFunction(uint32_t Index, Code To, const Spot &At) {
  if (!LeakedFunctions.insert({Index, targetOf(To)}).second)
    return;
  const Function &F = G.Functions[Index];
  for (const HolderId Parameter : F.Source->Parameters) {
    // The function's other callers do not give their arguments away.
    const NodeId Id = F.Nodes[Parameter];
    if (G.Nodes[Id].isRecord())
      leak(Id, To, At);
    else
      markForeign(Id, To, At);
  }
  leak(F.result(), To, At, /*IsWritten=*/false);
}

void Wiring::bind(uint32_t Site, uint32_t Callee) {
  const LinkedCall &C = G.Calls[Site];
  Function &F = G.Functions[Callee];
  F.Callers.push_back(Site);
  Spot At = C.At;
  At.Name = F.Source->Name;
  for (const auto &[Index, Argument] : llvm::enumerate(C.Arguments))
    if (Index < F.Source->Parameters.size() ||
        G.Nodes[Argument].Is != Form::Integer)
      connect({Argument, F.parameter(Index), At, Step::Assign, Edge::Enters,
               C.At.IsIndirect});
  connect({F.result(), C.Result, At, Step::Assign,
           F.IsAllocator ? Edge::LeavesAllocator : Edge::Leaves,
           /*Merges=*/true});
}

void Wiring::addIndirectCall(LinkedCall Site, NodeId Pointer) {
  Site.At.IsIndirect = true;
  CallsThrough[Pointer].push_back(G.Calls.size());
  G.Calls.push_back(std::move(Site));
}

void Wiring::followTargets() {
  llvm::DenseSet<std::pair<uint32_t, unsigned>> Bound;
  while (!NewTargets.empty()) {
    const auto Next = NewTargets.extract(NewTargets.begin());
    const NodeId Id = Next.key();
    for (const uint32_t Index : G.Nodes[Id].Out)
      if (carriesCode(G.Edges[Index]))
        addTargets(G.Edges[Index].To, Next.mapped());
    // Binding adds nodes and marks, so nothing may point into the graph.
    const SmallVector<Mark> Marks(ArrayRef(G.Nodes[Id].Marks));
    for (const unsigned Target : Next.mapped()) {
      const bool IsOutside = Target < Outsiders.size();
      for (const uint32_t Site : CallsThrough.lookup(Id)) {
        if (!Bound.insert({Site, Target}).second)
          continue;
        if (IsOutside)
          leakCall(G.Calls[Site], Outsiders[Target]);
        else
          bind(Site, Target - Outsiders.size());
      }
      for (const Mark &M : Marks)
        if (M.Is == Mark::Escapes && !IsOutside)
          leakFunction(Target - Outsiders.size(), M.Why, M.At);
    }
  }
}

void Wiring::markUnsetCallbacks() {
  for (const auto &[Pointer, Sites] : CallsThrough)
    if (Targets.lookup(Pointer).empty())
      for (const uint32_t Site : Sites)
        for (const NodeId Argument : G.Calls[Site].Arguments)
          G.mark(Argument,
                 {Mark::GoesToNoOne, G.Calls[Site].At, Code::UnsetCallback});
}

} // namespace padlint
