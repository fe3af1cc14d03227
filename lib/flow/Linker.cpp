// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "flow/Linker.h"
#include "flow/KnownFunctions.h"
#include "flow/Wiring.h"

namespace padlint {

namespace {
class Linker {
public:
  Linker(const Program &Source, const Shapes &Types, const FlowOptions &Options)
      : Source(Source), Options(Options), Known(Options.Functions),
        Wires(G, Types) {}

  Graph run();

private:
  bool isOmitted(const Routine &R) const {
    return llvm::binary_search(Options.OmittedFiles, R.File);
  }
  bool isOwnCallee(SymbolKey Key) const {
    return !Options.OwnCallees || Options.OwnCallees->contains(Key);
  }
  void addSteps(const Function &F);
  void findAllocators();
  void addCall(uint32_t Caller, const Call &C);
  void copyPointers(NodeId To, NodeId From, const Spot &At);
  void passThrough(NodeId Store, ArrayRef<NodeId> Pointers,
                   const LinkedCall &Site);
  void addKnownCall(LinkedCall Site, const Call &C, FunctionRole Role);
  void addUnknownCall(LinkedCall Site, const Call &C);
  void markUnreadFields();
  void markLooseEnds();

  const Program &Source;
  const FlowOptions &Options;
  KnownFunctions Known;
  Graph G;
  Wiring Wires;
  /// Indices into Graph::Functions.
  llvm::DenseMap<SymbolKey, SmallVector<uint32_t, 1>> Definitions;
  llvm::DenseSet<SymbolKey> DefinedGlobals;
  /// What the functions with the role Keeps hold.
  NodeId Kept = G.add({.IsShared = true});
};
} // namespace

void Linker::addSteps(const Function &F) {
  const Routine &R = *F.Source;
  for (const auto &[Index, H] : llvm::enumerate(R.Holders))
    if (H.IsConstant) {
      const auto Found = Definitions.find(H.Key);
      if (Found != Definitions.end())
        for (const uint32_t Callee : Found->second)
          Wires.pointAtFunction(F.Nodes[Index + 1], Callee);
      else if (isOwnCallee(H.Key) &&
               Known.roleOf(H.Name).value_or(FunctionRole::Reads) ==
                   FunctionRole::Reads)
        Wires.pointAtOutsider(F.Nodes[Index + 1], Code::UnknownFunction);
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
      Wires.equate(Wires.contentsOf(From), To, At);
      break;
    case Step::Access:
      G.mark(From, {Mark::Accessed, At});
      break;
    case Step::Clear:
      G.mark(From, {Mark::Spanned, {&R, S.Line, S.Column, R.Name}});
      break;
    case Step::Assembly:
      Wires.leak(From, Code::Assembly, At, /*IsWritten=*/false);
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
        Wires.leak(From, Code::UndefinedVariable, At);
      break;
    case Step::DefinesGlobal:
      if (Source.AssemblyWords.contains(S.Name))
        Wires.leak(From, Code::Assembly, At);
      break;
    default:
      if (G.Nodes[From].Is == Form::Void && G.Nodes[To].Is == Form::Indirect &&
          !Results.contains(S.From))
        Wires.connect({Wires.erased(), Wires.contentsOf(To), At});
      Wires.connect({.From = From,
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

/// If \p To and \p From were made from arrays of pointers, joins what those
/// hold.
void Linker::copyPointers(NodeId To, NodeId From, const Spot &At) {
  auto ArrayBehind = [&](NodeId Id) {
    const NodeId Before =
        G.Nodes[Id].In.empty() ? 0 : G.Edges[G.Nodes[Id].In.front()].From;
    return G.Nodes[Before].Is == Form::Indirect ? Before : 0;
  };
  if (ArrayBehind(To) && ArrayBehind(From))
    Wires.equate(Wires.contentsOf(ArrayBehind(To)),
                 Wires.contentsOf(ArrayBehind(From)), At);
}

/// Joins the untyped ones of \p Pointers to \p Store, and that to an untyped
/// result.
void Linker::passThrough(NodeId Store, ArrayRef<NodeId> Pointers,
                         const LinkedCall &Site) {
  for (const NodeId Id : Pointers)
    if (G.Nodes[Id].Is == Form::Void)
      Wires.connect({Id, Store, Site.At});
  if (G.Nodes[Site.Result].Is == Form::Void)
    Wires.connect({Store, Site.Result, Site.At});
}

void Linker::addKnownCall(LinkedCall Site, const Call &C, FunctionRole Role) {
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
    Wires.leakCall(Site, Code::ReadByFunction);
    return;
  case FunctionRole::LoadsCode:
    Wires.markForeign(Site.Result, Code::LoadedCode, At);
    return;
  case FunctionRole::Reallocates:
  case FunctionRole::Fills:
    G.mark(First, {Mark::Spanned, At});
    Wires.connect({First, Site.Result, At});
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
      Wires.connect({First, Site.Result, At});
      copyPointers(First, Second, At);
    }
    return;
  case FunctionRole::Keeps:
    passThrough(Kept, Pointers, Site);
    for (const NodeId Id : Pointers)
      if (G.Nodes[Id].Is == Form::Indirect)
        Wires.connect({Kept, Wires.contentsOf(Id), At});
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
      Wires.addIndirectCall(Site, Callback);
    return;
  }
}

void Linker::addCall(uint32_t Caller, const Call &C) {
  const Function &F = G.Functions[Caller];
  LinkedCall Site{
      Caller, {F.Source, C.Line, C.Column, C.Name}, {}, F.Nodes[C.Result]};
  for (const HolderId Argument : C.Arguments)
    Site.Arguments.push_back(F.Nodes[Argument]);
  if (!C.Callee) {
    Wires.addIndirectCall(std::move(Site), F.Nodes[C.Pointer]);
  } else if (const std::optional<FunctionRole> Role = Known.roleOf(C.Name)) {
    addKnownCall(std::move(Site), C, *Role);
  } else if (const auto Found = Definitions.find(C.Callee);
             Found != Definitions.end()) {
    G.Calls.push_back(std::move(Site));
    for (const uint32_t Callee : Found->second)
      Wires.bind(G.Calls.size() - 1, Callee);
  } else if (C.IsAbstract) {
    Wires.addIndirectCall(std::move(Site), 0);
  } else {
    addUnknownCall(std::move(Site), C);
  }
}

void Linker::addUnknownCall(LinkedCall Site, const Call &C) {
  const Function &F = G.Functions[Site.Caller];
  const bool InOmittedFile = isOmitted(*F.Source);
  Site.Arguments.push_back(F.Nodes[C.Object]);
  if (InOmittedFile || !isOwnCallee(C.Callee)) {
    for (const NodeId Id : Site.Arguments)
      if (G.Nodes[Id].isRecord() && !InOmittedFile)
        G.mark(Id, {Mark::Escapes, Site.At, Code::CalledElsewhere});
    // The callee is likely in a file of the project that was not parsed, so it
    // uses records and callbacks by their types.
    auto IsTyped = [&](NodeId Id) {
      return G.Nodes[Id].isRecord() || G.Nodes[Id].Is == Form::Function;
    };
    llvm::erase_if(Site.Arguments, IsTyped);
    Site.Result = IsTyped(Site.Result) ? 0 : Site.Result;
  }
  Wires.leakCall(Site, Source.AssemblyWords.contains(C.Name)
                           ? Code::Assembly
                           : Code::UnknownFunction);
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
  Wires.markUnsetCallbacks();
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
      F.Nodes.push_back(Wires.nodeOf(H));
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
      Wires.leakFunction(Index, Code::Assembly,
                         {F.Source, 0, 0, F.Source->Name});
  }
  Wires.followTargets();
  markLooseEnds();
  return std::move(G);
}

Graph link(const Program &Source, const Shapes &Types,
           const FlowOptions &Options) {
  return Linker(Source, Types, Options).run();
}

} // namespace padlint
