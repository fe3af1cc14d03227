// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "flow/Frontier.h"
#include "flow/KnownFunctions.h"
#include "flow/Linker.h"
#include "flow/Summaries.h"
#include "flow/Tracer.h"
#include "llvm/ADT/SetVector.h"

namespace padlint {

namespace {

class FrontierFinder {
public:
  FrontierFinder(const Program &Part, const FlowOptions &Options)
      : Part(Part), Options(Options), Known(Options.Functions), Types(Part),
        G(link(Part, Types, Options)) {}

  Frontier run(const std::set<SiteId> &Wanted);

private:
  using Nodes = llvm::SetVector<NodeId>;

  void addHolder(SymbolKey Record);
  void addHoldersOf(llvm::DenseSet<SymbolKey> Records);
  void trace(const std::set<SiteId> &Wanted);
  void close(Nodes &Reached, bool Forward) const;
  void addCallers();
  Nodes addCalls();
  void addSetters(Nodes Pointers);
  void addShared(const Node &Reached);

  const Program &Part;
  const FlowOptions &Options;
  KnownFunctions Known;
  Shapes Types;
  Graph G;
  /// Where the address is. Only from those in Loose can it get to any caller.
  Nodes Visited;
  Nodes Loose;
  Nodes LooseBackward;
  /// The record of each field.
  llvm::DenseMap<SymbolKey, const Shape *> Owners;
  Frontier Result;
};

} // namespace

void FrontierFinder::addHolder(SymbolKey Record) {
  for (const Shape *S : Types.of(Record)) {
    // C's tags do not nest, and a name in parentheses is a label of ours.
    const StringRef Name =
        StringRef(S->Name).substr(StringRef(S->Name).rfind(':') + 1);
    if (!Name.contains('('))
      Result.Holders.insert(Name.str());
    else
      Result.IsEverywhere |= S->IsInHeader;
  }
}

/// Whoever gets a record that contains or points to one of \p Records gets that
/// too.
void FrontierFinder::addHoldersOf(llvm::DenseSet<SymbolKey> Records) {
  for (size_t Before = 0;
       std::exchange(Before, Records.size()) != Records.size();)
    for (const Shape &S : llvm::make_second_range(Part.Shapes))
      if (llvm::any_of(S.Parts, [&](const Shape::Part &Each) {
            return Records.contains(Each.Nested) ||
                   Records.contains(Each.Pointee);
          }))
        Records.insert(S.Key);
  for (const SymbolKey Key : Records)
    addHolder(Key);
}

void FrontierFinder::trace(const std::set<SiteId> &Wanted) {
  auto Watch = [&](const Visit &V) {
    Visited.insert(V.At);
    if (!V.has(InCall))
      (V.has(Backward) ? LooseBackward : Loose).insert(V.At);
  };
  Arrivals Casts(G, Types);
  Pins Ignored(Types);
  const TraceContext Context{G,    Types, Casts, Ignored, Options.AllowsABI,
                             Watch};
  llvm::DenseSet<SymbolKey> Keys;
  for (const Shape &S : llvm::make_second_range(Part.Shapes)) {
    for (const Shape::Part &Each : S.Parts) {
      Owners[keyOfField(S.Key, Each.Name)] = &S;
      if (Wanted.contains(S.Site) && Each.IsArray && !Each.Nested)
        traceBuffer(Context, S, Each);
    }
    if (Wanted.contains(S.Site))
      Keys.insert(S.Key);
  }
  for (const auto &[Id, N] : llvm::enumerate(G.Nodes))
    if (N.isRecord() && !Types.isStorage(N.Key) &&
        llvm::any_of(Types.within(N.Key),
                     [&](SymbolKey Key) { return Keys.contains(Key); }))
      traceRecord(Context, Id);
  addHoldersOf(std::move(Keys));
}

/// Follows function pointers, for which any caller may stand for any other.
void FrontierFinder::close(Nodes &Reached, bool Forward) const {
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const Node &Here = G.Nodes[Reached[Next]];
    for (const uint32_t Index : Forward ? Here.Out : Here.In)
      Reached.insert(Forward ? G.Edges[Index].To : G.Edges[Index].From);
  }
}

/// A function that returns the address, or takes it from its callers, or gives
/// it to their callbacks, needs those callers. They may come through a pointer.
void FrontierFinder::addCallers() {
  llvm::DenseSet<SymbolKey> Needy;
  for (const Function &F : G.Functions) {
    auto IsAmong = [&](ArrayRef<HolderId> Holders, const Nodes &Set) {
      return llvm::any_of(Holders, [&](HolderId Id) {
        return Set.contains(F.Nodes[Id]) && !G.Nodes[F.Nodes[Id]].IsShared;
      });
    };
    const bool CallsBack = llvm::any_of(F.Source->Calls, [&](const Call &C) {
      return !C.Callee &&
             (IsAmong(C.Arguments, Loose) || IsAmong(C.Result, LooseBackward));
    });
    if (!CallsBack && !IsAmong(F.Source->Result, Loose) &&
        !IsAmong(F.Source->Parameters, LooseBackward) &&
        !IsAmong(F.Source->Rest, LooseBackward))
      continue;
    Needy.insert(F.Source->Keys.begin(), F.Source->Keys.end());
    if (F.Source->IsEntry || !StringRef(F.Source->File).ends_with(".c"))
      Result.Used.insert(F.Source->Name);
  }
  Nodes Addresses;
  for (const Function &F : G.Functions)
    for (const auto &[Index, H] : llvm::enumerate(F.Source->Holders))
      if (H.IsConstant && Needy.contains(H.Key))
        Addresses.insert(F.Nodes[Index + 1]);
  close(Addresses, /*Forward=*/true);
  Visited.set_union(Addresses);
}

/// Returns the function pointers through which the address is passed.
FrontierFinder::Nodes FrontierFinder::addCalls() {

  llvm::DenseSet<SymbolKey> Private;
  for (const Function &F : G.Functions)
    if (!F.Source->IsEntry)
      Private.insert(F.Source->Keys.begin(), F.Source->Keys.end());
  Nodes Pointers;
  for (const Function &F : G.Functions) {
    auto IsVisited = [&](HolderId Id) {
      return Id && Visited.contains(F.Nodes[Id]);
    };
    for (const Call &C : F.Source->Calls) {
      if (!IsVisited(C.Result) && llvm::none_of(C.Arguments, IsVisited))
        continue;
      if (!C.Callee)
        Pointers.insert(F.Nodes[C.Pointer]);
      else if (!Private.contains(C.Callee) && !Known.roleOf(C.Name))
        Result.Callees.insert(C.Name);
    }
  }
  return Pointers;
}

/// Any code that gives one of \p Pointers a value decides who gets the address.
void FrontierFinder::addSetters(Nodes Pointers) {
  close(Pointers, /*Forward=*/false);
  for (const NodeId Id : Pointers) {
    const Node &N = G.Nodes[Id];
    if (const Shape *Owner = Owners.lookup(N.Key)) {
      // An initializer need not name the field.
      Result.Used.insert(Owner->Name);
      for (const Shape::Part &Each : Owner->Parts)
        if (keyOfField(Owner->Key, Each.Name) == N.Key)
          Result.Used.insert(Each.Name);
      Result.IsEverywhere |=
          StringRef(Owner->Name).contains('(') && Owner->IsInHeader;
    } else if (N.IsShared) {
      addShared(N);
    }
  }
  for (const Function &F : G.Functions) {
    for (const auto &[Index, H] : llvm::enumerate(F.Source->Holders))
      if (H.IsConstant && Pointers.contains(F.Nodes[Index + 1]))
        Result.Callees.insert(H.Name);
    for (const Call &C : F.Source->Calls)
      if (C.Callee && C.Result && Pointers.contains(F.Nodes[C.Result]))
        Result.Callees.insert(C.Name);
  }
}

void FrontierFinder::addShared(const Node &Reached) {
  if (const Shape *Owner = Owners.lookup(Reached.Key))
    addHoldersOf({Owner->Key});
  else if (Reached.isRecord() && !Types.of(Reached.Key).empty())
    addHolder(Reached.Key);
  else if (Reached.Key && llvm::all_of(Reached.Name, [](char C) {
             return llvm::isAlnum(C) || C == '_';
           }))
    Result.Holders.insert(Reached.Name.str());
  else
    Result.IsEverywhere = true;
}

Frontier FrontierFinder::run(const std::set<SiteId> &Wanted) {
  applySummaries(G);
  trace(Wanted);
  addCallers();
  addSetters(addCalls());
  for (const NodeId Id : Visited) {
    if (G.Nodes[Id].IsShared)
      addShared(G.Nodes[Id]);
    // These also come from the records that point to it.
    for (const Mark &M : G.Nodes[Id].Marks)
      if (M.Why == Code::UnknownFunction || M.Why == Code::UndefinedVariable)
        (M.Why == Code::UnknownFunction ? Result.Callees : Result.Used)
            .insert(M.At.Name.str());
  }
  // Any file may start a thread, which limits how bit-fields are joined.
  for (const Record &R : llvm::make_second_range(Part.Records))
    if (Wanted.contains(R.Site) && llvm::any_of(R.Fields, [](const Field &F) {
          return F.BitWidth.has_value();
        }))
      Result.Used.merge(Known.namesOf(FunctionRole::StartsThread));
  return std::move(Result);
}

Frontier findFrontier(const Program &Part, const std::set<SiteId> &Wanted,
                      const FlowOptions &Options) {
  return FrontierFinder(Part, Options).run(Wanted);
}

} // namespace padlint
