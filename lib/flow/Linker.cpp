// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "flow/Linker.h"
#include "flow/KnownFunctions.h"
#include "llvm/ADT/SparseBitVector.h"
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

namespace {
class Linker {
public:
  Linker(const Program &Source, const Shapes &Types, const FlowOptions &Options)
      : Source(Source), Types(Types), Options(Options),
        Known(Options.Functions) {}

  Graph run();

private:
  bool isOmitted(const Routine &R) const {
    return llvm::binary_search(Options.OmittedFiles, R.File);
  }
  bool isOwnCallee(SymbolKey Key) const {
    return !Options.OwnCallees || Options.OwnCallees->contains(Key);
  }
  NodeId nodeOf(const Holder &H);
  NodeId contentsOf(NodeId Pointer);
  void connect(const Edge &E);
  void equate(NodeId A, NodeId B, const Spot &At);
  void addSteps(const Function &F);
  void findAllocators();
  void addCall(uint32_t Caller, const Call &C);
  void copyPointers(NodeId To, NodeId From, const Spot &At);
  void passThrough(NodeId Store, ArrayRef<NodeId> Pointers,
                   const CallSite &Site);
  void addKnownCall(CallSite Site, const Call &C, FunctionRole Role);
  void addUnknownCall(CallSite Site, const Call &C);
  void addIndirectCall(CallSite Site, NodeId Pointer);
  void bind(uint32_t Site, uint32_t Callee);
  void leak(NodeId Id, Code To, const Spot &At, bool IsWritten = true);
  void leakCall(const CallSite &Site, Code To);
  void leakFunction(uint32_t Index, Code To, const Spot &At);
  void addTargets(NodeId Id, const llvm::SparseBitVector<> &More);
  void addTarget(NodeId Id, unsigned Target);
  bool carriesCode(const Edge &E) const;
  void followTargets();
  void markUnreadFields();
  void markLooseEnds();

  const Program &Source;
  const Shapes &Types;
  const FlowOptions &Options;
  KnownFunctions Known;
  Graph G;
  /// Indices into Graph::Functions.
  llvm::DenseMap<SymbolKey, SmallVector<uint32_t, 1>> Definitions;
  llvm::DenseSet<SymbolKey> DefinedGlobals;
  llvm::DenseMap<NodeId, NodeId> Contents;
  /// What pointers to pointers held when they were made `void *`.
  NodeId Erased = G.add({.IsShared = true});
  /// What the functions with the role Keeps hold.
  NodeId Kept = G.add({.IsShared = true});

  /// The functions that each node may point to, and those yet to be passed on.
  llvm::DenseMap<NodeId, llvm::SparseBitVector<>> Targets;
  std::map<NodeId, llvm::SparseBitVector<>> NewTargets;
  llvm::DenseMap<NodeId, SmallVector<uint32_t, 1>> CallsThrough;
  llvm::DenseSet<std::pair<NodeId, unsigned>> Leaked;
  llvm::DenseSet<std::pair<uint32_t, unsigned>> LeakedFunctions;
};
} // namespace

void Linker::addTargets(NodeId Id, const llvm::SparseBitVector<> &More) {
  if (!Id || G.Nodes[Id].isRecord() || G.Nodes[Id].Is == Form::Data)
    return;
  llvm::SparseBitVector<> New;
  New.intersectWithComplement(More, Targets[Id]);
  if (New.empty())
    return;
  Targets[Id] |= New;
  NewTargets[Id] |= New;
}

void Linker::addTarget(NodeId Id, unsigned Target) {
  llvm::SparseBitVector<> One;
  One.set(Target);
  addTargets(Id, One);
}

/// A `void *` that becomes a number, or is stepped, is taken to point to data.
bool Linker::carriesCode(const Edge &E) const {
  return E.Is == Step::Assign && (G.Nodes[E.From].Is != Form::Void ||
                                  G.Nodes[E.To].Is != Form::Integer);
}

NodeId Linker::nodeOf(const Holder &H) {
  if (!H.Key || H.IsConstant)
    return G.add({H.Is, H.Size});
  NodeId &Id = G.Shared[H.Key];
  if (!Id)
    Id = G.add({H.Is, H.Size, H.Key, H.Name, /*IsShared=*/true});
  return Id;
}

NodeId Linker::contentsOf(NodeId Pointer) {
  NodeId &Id = Contents[Pointer];
  if (!Id)
    Id = G.add({.IsShared = true});
  return Id;
}

void Linker::equate(NodeId A, NodeId B, const Spot &At) {
  connect({A, B, At});
  connect({B, A, At});
}

/// Two pointers to one variable must agree on what it holds.
void Linker::connect(const Edge &E) {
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

/// Code out of sight gets \p Id, and with it all that its type leads to. With
/// \p IsWritten, that code may also be what gives it its value.
void Linker::leak(NodeId Id, Code To, const Spot &At, bool IsWritten) {
  SmallVector<NodeId> Pending{Id};
  while (!Pending.empty()) {
    const NodeId Next = Pending.pop_back_val();
    if (!Next ||
        !Leaked.insert({Next, (2 * targetOf(To)) + (IsWritten || Next != Id)})
             .second)
      continue;
    // For a record that is only pointed to, Other is where the pointers start.
    G.mark(Next, {Mark::Escapes, At, To, Next == Id ? 0 : Id});
    if (IsWritten || Next != Id) {
      G.mark(Next, {Mark::Foreign, At, To});
      addTarget(Next, targetOf(To));
    }
    if (const auto Found = Targets.find(Next); Found != Targets.end())
      NewTargets[Next] |= Found->second;
    if (G.Nodes[Next].Is == Form::Indirect)
      Pending.push_back(contentsOf(Next));
    if (!G.Nodes[Next].isRecord())
      continue;
    for (const SymbolKey Key : Types.within(G.Nodes[Next].Key)) {
      for (const Shape *S : Types.of(Key)) {
        for (const Shape::Part &Part : S->Parts)
          Pending.push_back(
              Part.Pointee ? nodeOf({.Key = Part.Pointee, .Is = Form::Record})
                           : G.Shared.lookup(keyOfField(Key, Part.Name)));
      }
    }
  }
}

void Linker::leakCall(const CallSite &Site, Code To) {
  for (const NodeId Argument : Site.Arguments)
    leak(Argument, To, Site.At, /*IsWritten=*/false);
  if (G.Nodes[Site.Result].isRecord() ||
      G.Nodes[Site.Result].Is == Form::Indirect) {
    leak(Site.Result, To, Site.At);
  } else {
    G.mark(Site.Result, {Mark::Foreign, Site.At, To});
    addTarget(Site.Result, targetOf(To));
  }
}

/// Code out of sight calls the function \p Index.
void Linker::leakFunction(uint32_t Index, Code To, const Spot &At) {
  if (!LeakedFunctions.insert({Index, targetOf(To)}).second)
    return;
  const Function &F = G.Functions[Index];
  for (const HolderId Parameter : F.Source->Parameters) {
    // The function's other callers do not give their arguments away.
    const NodeId Id = F.Nodes[Parameter];
    if (G.Nodes[Id].isRecord()) {
      leak(Id, To, At);
    } else {
      G.mark(Id, {Mark::Foreign, At, To});
      addTarget(Id, targetOf(To));
    }
  }
  leak(F.result(), To, At, /*IsWritten=*/false);
}

void Linker::addSteps(const Function &F) {
  const Routine &R = *F.Source;
  for (const auto &[Index, H] : llvm::enumerate(R.Holders))
    if (H.IsConstant) {
      const auto Found = Definitions.find(H.Key);
      if (Found != Definitions.end())
        for (const uint32_t Callee : Found->second)
          addTarget(F.Nodes[Index + 1], Outsiders.size() + Callee);
      else if (isOwnCallee(H.Key) &&
               Known.roleOf(H.Name).value_or(FunctionRole::Reads) ==
                   FunctionRole::Reads)
        addTarget(F.Nodes[Index + 1], targetOf(Code::UnknownFunction));
    }
  // A `void *` that a call returns is mostly new memory, which holds nothing.
  llvm::SmallDenseSet<HolderId> Results;
  for (const Call &C : R.Calls)
    Results.insert(C.Result);
  for (const Step &S : R.Steps) {
    const NodeId From = F.Nodes[S.From];
    const NodeId To = F.Nodes[S.To];
    const Spot At{&R, S.Line, S.Column, S.Name};
    switch (S.Is) {
    case Step::PointsTo:
      equate(contentsOf(From), To, At);
      break;
    case Step::Access:
      G.mark(From, {Mark::Accessed, At});
      break;
    case Step::Clear:
      G.mark(From, {Mark::Spanned, {&R, S.Line, S.Column, R.Name}});
      break;
    case Step::Assembly:
      leak(From, Code::Assembly, At, /*IsWritten=*/false);
      break;
    case Step::BitCast:
      G.mark(From, {Mark::BitCast, At});
      break;
    case Step::TakesOffset:
      G.HasOffsetsTaken.insert(From);
      break;
    case Step::HoldsValues:
      G.mark(From, {Mark::Foreign, At, Code::LaidOverValues});
      break;
    case Step::IsFixedAddress:
      G.mark(From, {Mark::Foreign, At, Code::FixedAddress});
      break;
    case Step::UsesGlobal:
      if (!DefinedGlobals.contains(S.Symbol) && !isOmitted(R))
        leak(From, Code::UndefinedVariable, At);
      break;
    case Step::DefinesGlobal:
      if (Source.AssemblyWords.contains(S.Name))
        leak(From, Code::Assembly, At);
      break;
    default:
      if (G.Nodes[From].Is == Form::Void && G.Nodes[To].Is == Form::Indirect &&
          !Results.contains(S.From))
        connect({Erased, contentsOf(To), At});
      connect({.From = From,
               .To = To,
               .At = At,
               .Is = S.Is,
               .IsMeasured = R.Holders[S.From - 1].IsMeasured});
    }
  }
}

/// An allocator is a function whose result some caller takes for a new record,
/// or one that such a function gets its memory from.
void Linker::findAllocators() {
  SmallVector<const Call *> Pending;
  for (const Function &F : G.Functions)
    for (const Call &C : F.Source->Calls)
      if (C.Allocates)
        Pending.push_back(&C);
  while (!Pending.empty()) {
    for (const uint32_t Index :
         Definitions.lookup(Pending.pop_back_val()->Callee)) {
      Function &F = G.Functions[Index];
      auto IsLength = [&](HolderId Id) {
        return !Id || G.Nodes[F.Nodes[Id]].Is == Form::Integer;
      };
      if (std::exchange(F.IsAllocator, true))
        continue;
      for (const Call &C : F.Source->Calls)
        if (C.Result && G.Nodes[F.Nodes[C.Result]].Is == Form::Void &&
            llvm::any_of(C.Arguments, IsLength))
          Pending.push_back(&C);
    }
  }
}

void Linker::bind(uint32_t Site, uint32_t Callee) {
  const CallSite &C = G.Calls[Site];
  Function &F = G.Functions[Callee];
  F.Callers.push_back(Site);
  Spot At = C.At;
  At.Name = F.Source->Name;
  for (const auto &[Index, Argument] : llvm::enumerate(C.Arguments))
    if (Index < F.Source->Parameters.size() ||
        G.Nodes[Argument].Is != Form::Integer)
      connect({Argument, F.parameter(Index), At, Step::Assign, Edge::Enters,
               C.IsIndirect});
  connect({F.result(), C.Result, At, Step::Assign,
           F.IsAllocator ? Edge::LeavesAllocator : Edge::Leaves,
           /*Merges=*/true});
}

void Linker::addIndirectCall(CallSite Site, NodeId Pointer) {
  Site.IsIndirect = true;
  CallsThrough[Pointer].push_back(G.Calls.size());
  G.Calls.push_back(std::move(Site));
}

/// If \p To and \p From were made from arrays of pointers, joins what those
/// hold.
void Linker::copyPointers(NodeId To, NodeId From, const Spot &At) {
  auto ArrayBehind = [&](NodeId Id) {
    const NodeId Before =
        G.Nodes[Id].In.empty() ? 0 : G.Edges[G.Nodes[Id].In.front()].From;
    return G.Nodes[Before].Is == Form::Indirect ? Before : 0;
  };
  if (ArrayBehind(To) && ArrayBehind(From))
    equate(contentsOf(ArrayBehind(To)), contentsOf(ArrayBehind(From)), At);
}

/// Joins the untyped ones of \p Pointers to \p Store, and that to an untyped
/// result.
void Linker::passThrough(NodeId Store, ArrayRef<NodeId> Pointers,
                         const CallSite &Site) {
  for (const NodeId Id : Pointers)
    if (G.Nodes[Id].Is == Form::Void)
      connect({Id, Store, Site.At});
  if (G.Nodes[Site.Result].Is == Form::Void)
    connect({Store, Site.Result, Site.At});
}

void Linker::addKnownCall(CallSite Site, const Call &C, FunctionRole Role) {
  const Spot At = Site.At;
  SmallVector<NodeId> Pointers;
  SmallVector<NodeId> Callbacks;
  for (const NodeId Id : Site.Arguments)
    if (Id && G.Nodes[Id].Is != Form::Integer)
      (G.Nodes[Id].Is == Form::Function ? Callbacks : Pointers).push_back(Id);
  // An argument that is missing here is null, or points to no record.
  Pointers.append(2, 0);
  const NodeId First = Pointers[0];
  const NodeId Second = Pointers[1];

  switch (Role) {
  case FunctionRole::Ignores:
  case FunctionRole::Allocates:
    return;
  case FunctionRole::Reads:
    leakCall(Site, Code::ReadByFunction);
    return;
  case FunctionRole::LoadsCode:
    G.mark(Site.Result, {Mark::Foreign, At, Code::LoadedCode});
    addTarget(Site.Result, targetOf(Code::LoadedCode));
    return;
  case FunctionRole::Reallocates:
  case FunctionRole::Fills:
    G.mark(First, {Mark::Spanned, At});
    connect({First, Site.Result, At});
    return;
  case FunctionRole::Copies:
  case FunctionRole::Compares:
    for (const auto &[One, Other] :
         {std::pair(First, Second), std::pair(Second, First)}) {
      // Two objects of one type are equal in any order, or in none.
      const bool Orders = Role == FunctionRole::Compares && !C.IsOnlyTested;
      G.mark(One, {Orders ? Mark::Compared : Mark::Copied, At, Code::Verbatim,
                   Other});
      G.mark(One, {Mark::Spanned, At});
    }
    if (Role == FunctionRole::Copies) {
      connect({First, Site.Result, At});
      copyPointers(First, Second, At);
    }
    return;
  case FunctionRole::Keeps:
    passThrough(Kept, Pointers, Site);
    for (const NodeId Id : Pointers)
      if (G.Nodes[Id].Is == Form::Indirect)
        connect({Kept, contentsOf(Id), At});
    return;
  case FunctionRole::StartsThread:
    G.StartsThread = At;
    [[fallthrough]];
  case FunctionRole::CallsBack:
    const NodeId Context = G.add({});
    passThrough(Context, Pointers, Site);
    Site.Arguments.assign(3, Context);
    Site.Result = Role == FunctionRole::StartsThread ? Kept : 0;
    for (const NodeId Callback : Callbacks)
      addIndirectCall(Site, Callback);
    return;
  }
}

void Linker::addCall(uint32_t Caller, const Call &C) {
  const Function &F = G.Functions[Caller];
  CallSite Site{
      Caller, {F.Source, C.Line, C.Column, C.Name}, {}, F.Nodes[C.Result]};
  for (const HolderId Argument : C.Arguments)
    Site.Arguments.push_back(F.Nodes[Argument]);
  if (!C.Callee) {
    addIndirectCall(std::move(Site), F.Nodes[C.Pointer]);
  } else if (const std::optional<FunctionRole> Role = Known.roleOf(C.Name)) {
    addKnownCall(std::move(Site), C, *Role);
  } else if (const auto Found = Definitions.find(C.Callee);
             Found != Definitions.end()) {
    G.Calls.push_back(std::move(Site));
    for (const uint32_t Callee : Found->second)
      bind(G.Calls.size() - 1, Callee);
  } else if (C.IsAbstract) {
    addIndirectCall(std::move(Site), 0);
  } else {
    addUnknownCall(std::move(Site), C);
  }
}

void Linker::addUnknownCall(CallSite Site, const Call &C) {
  const Function &F = G.Functions[Site.Caller];
  const bool InOmittedFile = isOmitted(*F.Source);
  Site.Arguments.push_back(F.Nodes[C.Object]);
  if (InOmittedFile || !isOwnCallee(C.Callee)) {
    for (const NodeId Id : Site.Arguments)
      if (G.Nodes[Id].isRecord() && !InOmittedFile)
        G.mark(Id, {Mark::Escapes, Site.At, Code::UnknownFunction});
    // The callee is likely in a file of the project that was not parsed, so it
    // uses records and callbacks by their types.
    auto IsTyped = [&](NodeId Id) {
      return G.Nodes[Id].isRecord() || G.Nodes[Id].Is == Form::Function;
    };
    llvm::erase_if(Site.Arguments, IsTyped);
    Site.Result = IsTyped(Site.Result) ? 0 : Site.Result;
  }
  leakCall(Site, Source.AssemblyWords.contains(C.Name) ? Code::Assembly
                                                       : Code::UnknownFunction);
}

void Linker::followTargets() {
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

/// A pointer that is stored and never read is there for someone else, as that
/// of an iovec which a caller passes on.
void Linker::markUnreadFields() {
  llvm::DenseSet<SymbolKey> OfLibraries;
  for (const Shape &S : llvm::make_second_range(Source.Shapes))
    for (const Shape::Part &Part : S.Parts)
      if (!S.Site && !S.IsUnion)
        OfLibraries.insert(keyOfField(S.Key, Part.Name));
  for (Node &N : G.Nodes) {
    if (!N.Key || N.isRecord() || !N.Out.empty() || N.In.empty() ||
        !N.Marks.empty())
      continue;
    Spot At = G.Edges[N.In.front()].At;
    At.Name = N.Name;
    N.Marks.push_back(
        {OfLibraries.contains(N.Key) ? Mark::Escapes : Mark::GoesToNoOne, At,
         Code::StoredForOthers});
  }
}

void Linker::markLooseEnds() {
  markUnreadFields();
  for (const auto &[Pointer, Sites] : CallsThrough)
    if (Targets.lookup(Pointer).empty())
      for (const uint32_t Site : Sites)
        for (const NodeId Argument : G.Calls[Site].Arguments)
          G.mark(Argument,
                 {Mark::GoesToNoOne, G.Calls[Site].At, Code::UnsetCallback});
  for (const Function &F : G.Functions)
    if (F.Source->IsEntry && F.Callers.empty())
      for (const HolderId Parameter : F.Source->Parameters)
        if (!G.Nodes[F.Nodes[Parameter]].isRecord())
          G.mark(F.Nodes[Parameter],
                 {Mark::Unsupplied, {F.Source, 0, 0, F.Source->Name}});
}

Graph Linker::run() {
  for (const Routine &R : llvm::make_second_range(Source.Routines)) {
    for (const SymbolKey Key : R.Keys)
      Definitions[Key].push_back(G.Functions.size());
    Function &F = G.Functions.emplace_back(Function{&R, {0}});
    for (const Holder &H : R.Holders)
      F.Nodes.push_back(nodeOf(H));
    for (const Step &S : R.Steps)
      if (S.Is == Step::DefinesGlobal)
        DefinedGlobals.insert(S.Symbol);
  }
  findAllocators();
  for (const auto &[Index, F] : llvm::enumerate(G.Functions)) {
    addSteps(F);
    for (const Call &C : F.Source->Calls)
      addCall(Index, C);
    if (F.Source->IsEntry && Source.AssemblyWords.contains(F.Source->Name))
      leakFunction(Index, Code::Assembly, {F.Source, 0, 0, F.Source->Name});
  }
  followTargets();
  markLooseEnds();
  return std::move(G);
}

Graph link(const Program &Source, const Shapes &Types,
           const FlowOptions &Options) {
  return Linker(Source, Types, Options).run();
}

} // namespace padlint
