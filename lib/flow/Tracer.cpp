// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "flow/Tracer.h"

namespace padlint {

namespace {
class Tracer {
public:
  Tracer(const TraceContext &Context, NodeId Root)
      : Context(Context), G(Context.G), Out(Context.Out), Root(Root),
        Key(G.Nodes[Root].Key), Path(G, Root) {}

  void run();

private:
  auto evidence(Code Is, const Spot &At, StringRef Name) const {
    return [this, Is, At, Name] {
      return Path.explain({because(Is, Name), At.where()});
    };
  }
  void freeze(Code Is, const Spot &At) {
    Out.freeze(Key, evidence(Is, At, At.Name), isGuess());
  }
  bool isGuess() const;
  bool isDoubt(const Mark &M, const Visit &V, bool IsOrigin) const;
  bool staysAtField(const Edge &E, const Visit &V) const;

  void escape(const Mark &M, const Visit &V, bool IsOrigin);
  void access(const Mark &M, const Visit &V);
  void readMarks(const Visit &V);
  void view(const Edge &E, const Visit &V);
  void stepForward(const Edge &E, const Visit &V);
  void meetRecord(const Edge &E, const Visit &V);
  void stepBackward(const Edge &E, const Visit &V);
  void readOrigins(const Visit &V);

  const TraceContext &Context;
  const Graph &G;
  Pins &Out;
  NodeId Root;
  SymbolKey Key;
  Search Path;
  /// Casts to other types that the record reaches directly, and that values of
  /// those types reach too. They count unless a cast back shows a dispatch.
  std::vector<std::pair<SymbolKey, Evidence>> Doubts;
  bool IsCastBack = false;
  llvm::DenseSet<std::pair<NodeId, unsigned>> Compared;
};
} // namespace

/// The same memory is read as \p A and as \p B. Pins what they share at the
/// front; where they share nothing, freezes both.
static void overlay(SymbolKey A, SymbolKey B, Pins &Out, LazyEvidence Why) {
  if (Out.pinSharedFront(A, B, Match::Types, Why))
    return;
  Out.freeze(A, Why);
  Out.freeze(B, Why);
}

/// Whether what is found here is likely to be about another type that gets
/// here.
bool Tracer::isGuess() const {
  const Visit V = Path.current();
  if (V.has(Measured))
    return false;
  if (V.has(Merged) && Context.Casts.isCrowded(V.At))
    return true;
  // What points to other records does not come from a file, a packet or a
  // device.
  return V.has(Backward) &&
         llvm::any_of(Context.Types.of(Key), [](const Shape *S) {
           return llvm::any_of(S->Parts, std::mem_fn(&Shape::Part::Pointee));
         });
}

/// Whether the code behind \p M is unlikely to know the layout.
bool Tracer::isDoubt(const Mark &M, const Visit &V, bool IsOrigin) const {
  if (M.Why == Code::CalledElsewhere || isGuess())
    return true;
  if (M.Why != Code::UnknownFunction && M.Why != Code::UndefinedVariable)
    return false;
  if (M.Other && !G.Nodes[M.Other].Name.empty())
    return true;
  // A library that is built already names the type, or is told the size. Other
  // code mostly hands the pointer back.
  return V.At == Root ? M.At.IsIndirect || M.Why == Code::UndefinedVariable
                      : !V.has(Measured) && !IsOrigin;
}

void Tracer::escape(const Mark &M, const Visit &V, bool IsOrigin) {
  if (M.Why == Code::LoadedCode) {
    // What only one source file defines is a handle to everyone else.
    const bool IsHandle =
        V.At != Root && !IsOrigin &&
        llvm::none_of(Context.Types.of(Key), std::mem_fn(&Shape::IsInHeader));
    if (Context.AllowsABI || IsHandle)
      return;
  }
  const bool IsIndirect = M.Other && !G.Nodes[M.Other].Name.empty();
  Out.freeze(
      Key,
      [&] {
        Evidence Result =
            Path.explain({because(M.Why, M.At.Name), M.At.where()});
        if (IsIndirect)
          Result.End.Why = {Code::ReachedFrom,
                            {G.Nodes[M.Other].Name.str()},
                            {Result.End.Why}};
        return Result;
      },
      isDoubt(M, V, IsOrigin));
}

void Tracer::access(const Mark &M, const Visit &V) {
  const Node &Pointer = G.Nodes[V.At];
  const bool IsAtStart = !V.has(Moved | Partial | Alias);
  if (IsAtStart &&
      Out.pinLeadingScalar(Key, Pointer.Size,
                           evidence(Code::ReadAsFirstMember, M.At, "")))
    return;
  // A list of free blocks links them through their first word.
  if (Pointer.Is == Form::Data && !V.has(AtField))
    freeze(Code::ReadAsBytes, M.At);
}

void Tracer::readMarks(const Visit &V) {
  // Code that has a base's type knows no more than the base.
  const Node &Here = G.Nodes[V.At];
  if (Here.isRecord() && V.At != Root && !V.has(Alias) &&
      Context.Types.startsWith(Key, Here.Key))
    return;
  // A container's callback that reads bytes is meant for the bytes in it.
  if (V.has(Dispatched) && !V.has(Measured) && Context.Casts.isCrowded(V.At))
    return;
  for (const Mark &M : Here.Marks) { // An allocator writes its headers and its
                                     // guards around what it hands out.
    if (V.has(InAllocator) && M.Is != Mark::Escapes)
      continue;
    switch (M.Is) {
    case Mark::Accessed:
      access(M, V);
      break;
    case Mark::Compared:
      freeze(Code::OrderedByBytes, M.At);
      break;
    case Mark::BitCast:
      freeze(Code::BitCast, M.At);
      break;
    case Mark::Escapes:
      escape(M, V, /*IsOrigin=*/false);
      break;
    case Mark::GoesToNoOne:
      if (V.has(Measured) && !Here.isRecord())
        freeze(M.Why, M.At);
      break;
    case Mark::Spanned:
      if (V.has(Partial))
        freeze(Code::PartOfBytes, M.At);
      break;
    case Mark::Copied:
      // A second copy is of whatever else that memory holds as well.
      if (!V.has(Merged) || (V.has(Measured) && !V.has(Copy)))
        Path.jump(M.Other,
                  (V.Traits & (InCall | Merged | Measured)) | Alias | Copy |
                      Backward,
                  &M);
      break;
    case Mark::Foreign:
    case Mark::Unsupplied:
      break;
    }
  }
}

/// \p E casts the address to a pointer to a record.
void Tracer::view(const Edge &E, const Visit &V) {
  const Node &Other = G.Nodes[E.To];
  if (E.To == Root) {
    IsCastBack |= !V.has(Merged);
    return;
  }
  const auto Why = [&] {
    return Path.explain(
        {because(E.Is == Step::Overlap ? Code::UnionWith : Code::ReadAs,
                 Other.Name, G.Nodes[Root].Name),
         E.At.where()});
  };
  if (V.has(Moved | Partial)) {
    if (V.has(Moved) && V.has(Partial) && !V.has(Merged | Alias))
      Out.freeze(Key, Why);
    if (V.has(Partial | Alias) ||
        llvm::is_contained(Context.Types.within(Key), Other.Key))
      return;
  }
  if (Context.Types.isOpaque(Other.Key) || Context.Types.isOpaque(Key)) {
    if (!V.has(Merged | Alias) && E.Is != Step::Overlap) {
      Out.pinLeadingScalar(Key, 0, Why);
      Path.follow(E, V.Traits);
    }
    return;
  }

  const bool IsCertain =
      !V.has(Alias) && E.Is != Step::Overlap &&
      (V.At == Root ||
       (!G.Nodes[V.At].isRecord() &&
        !(V.has(Merged) && (V.has(Moved) || Context.Casts.isCrowded(V.At))) &&
        !Context.Casts.accountFor(E)));
  const Match Kind =
      E.Is == Step::Overlap ? Match::Types : Match::TypesAndNames;
  if (V.has(Alias) && V.has(Merged))
    return;
  if (IsCertain)
    overlay(Key, Other.Key, Out, Why);
  else if (Compared.insert({E.To, static_cast<unsigned>(Kind)}).second)
    Out.pinSharedFront(Key, Other.Key, Kind, Why);
  if (!IsCertain && !V.has(Merged | Alias) && E.Is != Step::Overlap)
    Doubts.emplace_back(Other.Key, Why());
  // From a base it can be cast on, to a sibling.
  if (E.Is != Step::Overlap && !V.has(Merged | Alias))
    Path.follow(E, V.Traits);
}

/// In `parse(&p->mode, text, 255)`, the number may be no length at all.
bool Tracer::staysAtField(const Edge &E, const Visit &V) const {
  const Node &From = G.Nodes[E.From];
  const Node &To = G.Nodes[E.To];
  if (To.Is != Form::Data)
    return false;
  if (E.Is != Step::Overrun)
    return V.has(AtField) && E.Is == Step::Assign && To.Size == From.Size;
  return llvm::all_of(Context.Types.of(From.Key), [&](const Shape *S) {
    const auto Part =
        std::ranges::find(S->Parts, E.At.Name, &Shape::Part::Name);
    return Part != S->Parts.end() && Part->Size == To.Size;
  });
}

void Tracer::stepForward(const Edge &E, const Visit &V) {
  const Node &From = G.Nodes[E.From];
  const Node &To = G.Nodes[E.To];
  // Where the size of a base is taken, no more than the base is meant.
  if (From.isRecord() && E.From != Root &&
      (E.Is != Step::Assign || (E.IsMeasured && !V.has(Alias))))
    return;
  if (To.isRecord()) {
    if (E.Is != Step::Pass)
      view(E, V);
    return;
  }
  if (To.Is == Form::Data && From.Is != Form::Data && V.has(Merged) &&
      !V.has(Measured) &&
      ((To.Size > 1 && Context.Casts.isCrowded(E.From)) ||
       Context.Casts.accountFor(E)))
    return;

  unsigned Traits = V.Traits | (E.IsMeasured && E.From == Root ? Measured : 0);
  if (E.Is == Step::Pass && !V.has(Alias))
    return;
  if (E.Is == Step::Displace && G.HasOffsetsTaken.contains(Root))
    return;
  if (E.Is == Step::Overrun || (E.Is == Step::Cut && !V.has(Alias)))
    Traits |= Partial;
  if (E.Is != Step::Assign && (E.From != Root || E.Is == Step::Overrun))
    Traits |= Moved;
  Path.follow(E, staysAtField(E, V) ? Traits | AtField : Traits & ~AtField);
}

/// The memory is that of another record, where \p E starts.
void Tracer::meetRecord(const Edge &E, const Visit &V) {
  const Node &Other = G.Nodes[E.From];
  if (E.From == Root || E.Is == Step::Overlap || E.Is == Step::Overrun)
    return;
  if (E.Is == Step::Pass || V.has(Moved) ||
      Context.Types.isStorage(Other.Key)) {
    // It lies after that record or in it, and so is wherever that is.
    if (!V.has(Merged) || E.Is == Step::Pass)
      Path.follow(E, V.Traits | Alias | Backward | Moved);
  } else if (V.has(Copy) && !V.has(Merged) &&
             !Context.Types.isOpaque(Other.Key)) {
    overlay(Key, Other.Key, Out, evidence(Code::CopiedAs, E.At, Other.Name));
  }
}

void Tracer::stepBackward(const Edge &E, const Visit &V) {
  const Node &From = G.Nodes[E.From];
  if (From.isRecord()) {
    meetRecord(E, V);
    return;
  }
  if (From.Is == Form::Integer && !Context.Casts.mayBeAddress(E.From)) {
    if (G.Nodes[E.To].Is != Form::Integer && !V.has(Merged))
      freeze(Code::NumberAsAddress, E.At);
    return;
  }
  // Where records of this type arrive, the rest of a container is not meant.
  const bool IsAccountedFor = V.At == Root ? Context.Casts.isCrowded(E.From) ||
                                                 Context.Casts.accountFor(E)
                                           : V.has(Accounted);
  if (IsAccountedFor && (From.IsShared || (E.Merges && E.Call == Edge::Enters)))
    return;
  Path.follow(E, V.Traits | Alias | Backward |
                     (IsAccountedFor ? Accounted : 0) |
                     (E.Is == Step::Assign ? 0 : Moved));
}

void Tracer::readOrigins(const Visit &V) {
  const Node &Here = G.Nodes[V.At];
  for (const Mark &M : Here.Marks) {
    if (M.Is == Mark::Foreign && Here.Is != Form::Integer)
      escape(M, V, /*IsOrigin=*/true);
    else if (M.Is == Mark::Unsupplied &&
             (Here.Is == Form::Data || (Here.Is == Form::Void && V.has(Copy))))
      freeze(Code::CallersBytes,
             {M.At.In, V.Along ? V.Along->At.Line : 0, 0, M.At.Name});
  }
}

void Tracer::run() {
  for (const uint32_t Index : G.Nodes[Root].In)
    stepBackward(G.Edges[Index], Path.current());
  do {
    const Visit V = Path.current();
    if (Context.Watch)
      Context.Watch(V);
    if (V.has(Backward)) {
      readOrigins(V);
      for (const uint32_t Index : G.Nodes[V.At].In)
        stepBackward(G.Edges[Index], V);
      // Whoever else gets this pointer sees the same memory.
      Path.jump(V.At, V.Traits & ~(Backward | Accounted), nullptr);
    } else {
      readMarks(V);
      for (const uint32_t Index : G.Nodes[V.At].Out)
        stepForward(G.Edges[Index], V);
    }
  } while (Path.advance());

  if (!IsCastBack)
    for (const auto &Doubt : Doubts)
      overlay(Key, Doubt.first, Out, [&] { return Doubt.second; });
}

void traceRecord(const TraceContext &Context, NodeId Root) {
  Tracer(Context, Root).run();
}

void traceBuffer(const TraceContext &Context, const Shape &Record,
                 const Shape::Part &Part) {
  const Graph &G = Context.G;
  const NodeId Start = G.Shared.lookup(keyOfField(Record.Key, Part.Name));
  if (!Start)
    return;
  uint64_t Widest = Part.Size;
  Search Path(G, Start);
  do {
    const Visit V = Path.current();
    if (Context.Watch)
      Context.Watch(V);
    for (const uint32_t Index : G.Nodes[V.At].Out) {
      const Edge &E = G.Edges[Index];
      const Node &To = G.Nodes[E.To];
      uint64_t Align = To.Is == Form::Indirect ? Record.Align : To.Size;
      for (const Shape *S : Context.Types.of(To.isRecord() ? To.Key : 0))
        Align = S->Align;
      if (Align > Widest)
        Context.Out.keepAligned(Record, Part.Name, Widest = Align, [&] {
          return Path.explain(
              {because(Code::BufferIsCast, Part.Name), E.At.where()});
        });
      if (!To.IsShared)
        Path.follow(E, V.Traits);
    }
  } while (Path.advance());
}

} // namespace padlint
