// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "flow/Search.h"

namespace padlint {

void Search::add(const Visit &Next) {
  if (Next.At && Seen.insert((uint64_t{Next.At} << 16) | Next.Traits).second)
    Visits.push_back(Next);
}

void Search::follow(const Edge &E, unsigned Traits) {
  const bool IsBackward = Traits & Backward;
  const NodeId Next = IsBackward ? E.From : E.To;
  if (E.Call != Edge::None) {
    const bool GoesIn = (E.Call == Edge::Enters) != IsBackward;
    if (!GoesIn && ((Traits & InCall) || E.Call == Edge::LeavesAllocator))
      return;
    if (GoesIn && !IsBackward && E.Merges && (Traits & Merged))
      Traits |= Dispatched;
    // Going back into a function through its result meets no other call's
    // values.
    if (E.Merges && !(GoesIn && IsBackward))
      Traits |= Merged;
    if (GoesIn)
      Traits |= E.Call == Edge::LeavesAllocator ? InCall | InAllocator : InCall;
  } else if (E.Merges) {
    Traits |= Merged;
  }
  if (G.Nodes[Next].IsShared)
    Traits = (Traits & ~InCall) | Merged;
  add({Next, Traits, Current, &E});
}

void Search::jump(NodeId Id, unsigned Traits, const Mark *Across) {
  add({Id, Traits, Current, nullptr, Across});
}

/// Nothing for a step that a reader can do without.
static std::optional<Cause> describe(const Visit &V, const Graph &G) {
  if (V.Across)
    return Cause{because(Code::StepCopied, V.Across->At.Name),
                 V.Across->At.where()};
  if (!V.Along)
    return std::nullopt;
  const Edge &E = *V.Along;
  const bool IsBackward = V.has(Backward);
  auto Say = [&](Code Forward, Code Reverse, StringRef Name) {
    return Cause{because(IsBackward ? Reverse : Forward, Name), E.At.where()};
  };
  if (E.Is == Step::Overrun)
    return Say(Code::StepOverrun, Code::StepOverrun, E.At.Name);
  if (E.Call == Edge::Enters)
    return Say(Code::StepPassed, Code::StepReceived, E.At.Name);
  if (E.Call != Edge::None)
    return Say(Code::StepReturned, Code::StepResultOf, E.At.Name);
  const Node &Here = G.Nodes[V.At];
  if (Here.isRecord())
    return Say(Code::StepCastTo, Code::StepCastFrom, Here.Name);
  if (!Here.Name.empty())
    return Say(Code::StepStored, Code::StepLoaded, Here.Name);
  if (V.Previous == 0)
    return Say(Code::StepLosesType, Code::StepGainsType, "");
  return std::nullopt;
}

Evidence Search::explain(Cause End) const {
  Evidence Result{std::move(End), {}};
  for (uint32_t Index = Current; Index; Index = Visits[Index].Previous)
    if (std::optional<Cause> Step = describe(Visits[Index], G))
      if (Step->Where != Result.End.Where || !Step->Why.Names.front().empty())
        Result.Path.push_back(std::move(*Step));
  std::ranges::reverse(Result.Path);
  return Result;
}

} // namespace padlint
