// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "describe/Entries.h"
#include "order/FewestMoves.h"
#include "rules/Compare.h"
#include "rules/TypeLayout.h"

namespace padlint {

std::string nameOf(const Slot &Part, const Record &R,
                   const LayoutEngine &Engine) {
  switch (Part.Kind) {
  case SlotKind::Field:
    return R.Fields[Part.Subject].Name;
  case SlotKind::Base:
  case SlotKind::VirtualBase:
  case SlotKind::Superclass:
    return Engine.record(Part.Subject).Name;
  case SlotKind::VPtr:
  case SlotKind::VBPtr:
  case SlotKind::VtorDisp:
    return ("(" + nameOf(Part.Kind) + ")").str();
  }
  llvm_unreachable("unknown kind of slot");
}

/// The bits below \p End that none of \p Members, sorted by offset, covers.
static std::vector<Span> findHoles(ArrayRef<Member> Members, uint64_t End) {
  std::vector<Span> Holes;
  uint64_t Covered = 0;
  auto Reach = [&](uint64_t Offset) {
    if (Offset > Covered)
      Holes.push_back({Covered, Offset - Covered});
  };
  for (const Member &M : Members) {
    if (!M.SizeBits)
      continue;
    Reach(M.OffsetBits);
    Covered = std::max(Covered, M.endBits());
  }
  Reach(End);
  return Holes;
}

const Heap &EntryBuilder::heapOf(const Record &R) {
  auto Known = Heaps.find(R.TargetId);
  if (Known != Heaps.end())
    return Known->second;
  const Target &Platform = Source.targetOf(R);
  return Heaps
      .try_emplace(R.TargetId, Chosen.value_or(defaultAllocator(Platform)),
                   Platform)
      .first->second;
}

void EntryBuilder::price(const Record &R, uint64_t Bytes, uint64_t Align,
                         Arrangement &Into) {
  // Objective-C's runtime asks for no alignment.
  const Heap Pool = heapOf(R).alignedTo(R.ObjC ? 1 : Align);
  const ObjCRuntime Runtime = Source.targetOf(R).Runtime;
  const uint64_t Request = R.ObjC ? heapRequest(Bytes, Runtime) : Bytes;
  // An object below the runtime's minimum can grow without changing its
  // request.
  const uint64_t Unused = R.ObjC && heapRequest(Bytes + 1, Runtime) == Request
                              ? Request - Bytes
                              : 0;
  Into.Size = Bytes;
  Into.Bucket16 = bucket16(Request);
  Into.Heap = {nameOf(Pool.kind()).str(),    Request,
               Pool.usable(Request),         Pool.footprint(Request),
               Pool.spare(Request) + Unused, Pool.excess(Request)};
}

void EntryBuilder::arrange(const Record &R, const Layout &Placed,
                           Arrangement &Into) {
  price(R, Placed.Size / ByteBits, Placed.Align / ByteBits, Into);
  Into.Members.reserve(Placed.Slots.size());
  for (const Slot &Part : Placed.Slots) {
    const Field *F =
        Part.Kind == SlotKind::Field ? &R.Fields[Part.Subject] : nullptr;
    if (F && F->closesSection())
      continue;
    Into.Members.push_back({{Part.Offset, Part.Size},
                            nameOf(Part, R, Layouts.engine()),
                            F ? F->TypeName : "",
                            Part.Kind,
                            F && F->BitWidth});
    const bool IsBase = llvm::is_contained(
        {SlotKind::Base, SlotKind::VirtualBase, SlotKind::Superclass},
        Part.Kind);
    Member &Added = Into.Members.back();
    if (IsBase) {
      Added.RecordName = Added.Name;
    } else if (const RecordId Inner = F ? elementsOf(F->Ty).record() : 0) {
      const Record &Held = Source.record(Inner);
      Added.RecordName = Held.Name;
      Added.RecordLine = Held.Name.ends_with(')') ? Held.Where.Line : 0;
    }
  }
  auto ByOffset = [](const Member &A, const Member &B) {
    return A.OffsetBits < B.OffsetBits;
  };
  if (!llvm::is_sorted(Into.Members, ByOffset))
    llvm::stable_sort(Into.Members, ByOffset);
  // The byte of an empty class is its identity, not padding.
  if (!R.isEmptyClass())
    Into.Holes = findHoles(Into.Members, Placed.Size);
}

Arrangement EntryBuilder::arrange(RecordId Id) {
  Arrangement Result;
  arrange(Source.record(Id), Layouts.layout(Id), Result);
  return Result;
}

RulesResult EntryBuilder::compare(RecordId Id) {
  const Record &Written = Source.record(Id);
  if (Written.ObjC && Written.ObjC->FinishedView)
    Id = Written.ObjC->FinishedView;
  RulesResult Result;
  if (Source.Imagined.contains(Id)) {
    Result.Outcome = Verdict::Unsupported;
    Result.Reason = "no compiler has seen what --what-if makes of it";
    Result.IsDoubt = Result.IsImagined = true;
    return Result;
  }
  for (const Producer From : Producers) {
    const auto Found = Source.observedBy(From).find(Id);
    if (Found == Source.observedBy(From).end())
      continue;
    const ObservedLayout &Theirs = Found->second;
    const bool IsCovered = Theirs.Unsupported.empty();
    LayoutEngine &Engine =
        From == Producer::Clang && Source.targetOf(Written).GCC
            ? AsClang
            : Layouts.engine();
    if (std::optional<std::string> Difference =
            IsCovered ? firstDifference(Source.record(Id), Engine.layout(Id),
                                        Theirs, From, Source)
                      : Theirs.Unsupported) {
      Result.Outcome = IsCovered ? Verdict::Differ : Verdict::Unsupported;
      Result.Reason = std::move(*Difference);
      Result.Against = From;
      Result.IsDoubt = !Source.record(Id).Omissions.empty();
      return Result;
    }
  }
  // The build's own debug information settles any doubt.
  if (const std::string &Doubt = Unsure.about(Id);
      !Doubt.empty() && !Source.observedBy(Producer::DebugInfo).contains(Id)) {
    Result.Outcome = Verdict::Unsupported;
    Result.Reason = Doubt;
    Result.IsDoubt = true;
  }
  return Result;
}

static bool hasTrailingData(const Record &Outermost, const Program &Source) {
  const Record *R = &Outermost;
  while (!R->Fields.empty() && !R->isUnion()) {
    const Type &Last = R->Fields.back().Ty;
    if (const Elements Run = elementsOf(Last); Run.IsArray || !Run.record())
      return Run.IsArray && !Run.Count && R->Fields.size() > 1;
    R = &Source.record(Last.Value);
  }
  return false;
}

ObjCResult EntryBuilder::describeInstance(RecordId Id, const Layout &Placed) {
  ObjCResult Result;
  Result.DataSize = Placed.DataSize / ByteBits;
  if (Source.record(Id).Omissions.empty())
    Result.Slide =
        Layouts.loader(Id).slide(Layouts.engine().layout(Id)) / ByteBits;
  Result.Unseen = Layouts.unseenClass(Id);
  Result.LowerBound = !Result.Unseen.empty();

  const SmallVector<RecordId> Chain = Layouts.chainOf(Id);
  for (const RecordId Superclass : llvm::reverse(llvm::drop_begin(Chain))) {
    const Record &R = Source.record(Superclass);
    Arrangement Own;
    arrange(R, Layouts.layout(Superclass), Own);
    for (Member &M : Own.Members) {
      if (M.Kind != SlotKind::Field)
        continue;
      M.Name = R.Name + "." + M.Name;
      Result.Inherited.push_back(std::move(M));
    }
  }
  return Result;
}

Entry EntryBuilder::describe(RecordId Id) {
  const Record &R = Source.record(Id);
  const Target &Platform = Source.targetOf(R);
  Entry Result;
  Result.Name = R.Name;
  Result.TemplateName = R.TemplateName;
  Result.Kind = R.Kind;
  Result.HasTrailingData = hasTrailingData(R, Source);
  Result.Typedefs = Source.typedefsOf(R.Name);
  Result.Where = R.Where;
  Result.InMacros = R.InMacros;
  Result.Omissions = R.Omissions;
  Result.Triple = Platform.Triple;
  Result.WordSize = Platform.pointer().Size / ByteBits;

  Layout Placed = Layouts.layout(Id);
  Result.Rules = compare(Id);
  Result.Rules.Size = Placed.Size / ByteBits;
  Result.Rules.Align = Placed.Align / ByteBits;
  const ObservedLayouts &Observed = Source.observedBy(Result.Rules.Against);
  if (Result.Rules.Outcome != Verdict::Agree && !Result.Rules.IsDoubt &&
      Observed.contains(Id)) {
    Placed = withObservedFigures(Layouts.engine().layout(Id), Observed.at(Id));
    if (R.ObjC)
      Placed = Layouts.loader(Id).load(std::move(Placed));
  }

  arrange(R, Placed, Result);
  Result.Align = Placed.Align / ByteBits;
  for (const Span &Hole : Result.Holes)
    Result.PaddingBits += Hole.SizeBits;
  if (R.ObjC)
    Result.ObjC = describeInstance(Id, Placed);
  return Result;
}

Suggestion EntryBuilder::describe(const Reordering &Plan, size_t Column) {
  const Record &R = Source.record(Plan.Records[Column]);
  Suggestion Result;
  arrange(R, Layouts.layout(Plan.Records[Column], Plan.FieldOrders[Column]),
          Result);
  for (const unsigned Index : Plan.FieldOrders[Column])
    if (!R.Fields[Index].closesSection())
      Result.Order.push_back(R.Fields[Index].Name);
  for (const Field *Ivar : Plan.Declare)
    Result.Declare.push_back(Ivar->Name);
  for (const auto [F, IsMoved] : llvm::zip(Plan.Fields, findMoved(Plan.Order)))
    if (IsMoved && llvm::is_contained(Result.Order, F->Name))
      Result.Moved.push_back(F->Name);
  Result.Moves = Plan.Moves;
  Result.Minimal = Plan.Minimal;
  return Result;
}

std::vector<Entry> distinctLayouts(std::vector<Entry> Entries) {
  std::vector<Entry> Distinct;
  for (Entry &E : Entries) {
    auto IsVariant = [&](const Entry &Other) {
      return Other.Name == E.Name && Other.Triple == E.Triple;
    };
    const auto Twin =
        llvm::find_if(llvm::reverse(Distinct), [&](const Entry &Other) {
          return !IsVariant(Other) ||
                 (Other.Size == E.Size && Other.Align == E.Align &&
                  Other.Members == E.Members &&
                  Other.Rules.Outcome == E.Rules.Outcome);
        });
    if (Twin == Distinct.rend() || !IsVariant(*Twin))
      Distinct.push_back(std::move(E));
  }
  return Distinct;
}

} // namespace padlint
