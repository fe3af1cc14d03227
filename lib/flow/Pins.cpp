// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "flow/Pins.h"
#include "llvm/Support/SaveAndRestore.h"

namespace padlint {

static constexpr unsigned MaxDepth = 16;

static OrderFact makeFact(const Shape &Record, OrderFact::Kind Is,
                          StringRef Field, Evidence Why) {
  return {.Site = Record.Site,
          .Is = Is,
          .First = Field.str(),
          .Why = std::move(Why.End.Why),
          .Where = std::move(Why.End.Where),
          .Path = std::move(Why.Path)};
}

/// Whether \p Key is new in \p Frozen, or was there only for a doubt.
static bool strengthens(llvm::DenseMap<uint64_t, bool> &Frozen, uint64_t Key,
                        bool IsDoubt) {
  const auto [Known, IsNew] = Frozen.try_emplace(Key, IsDoubt);
  return IsNew || (!IsDoubt && std::exchange(Known->second, false));
}

void Pins::freezeOwnFields(SymbolKey Record, LazyEvidence Why, bool IsDoubt) {
  for (const Shape *S : Types.of(Record))
    if (S->Site && strengthens(Frozen, S->Site, IsDoubt)) {
      OrderFact Fact = makeFact(*S, OrderFact::Frozen, "", Why());
      Fact.IsDoubt = IsDoubt;
      Facts.insert(std::move(Fact));
    }
}

void Pins::freeze(SymbolKey Record, LazyEvidence Why, bool IsDoubt) {
  if (Types.of(Record).empty() || !strengthens(FrozenWhole, Record, IsDoubt))
    return;
  for (const SymbolKey Part : Types.within(Record))
    freezeOwnFields(
        Part,
        [&] {
          Evidence Result = Why();
          if (Part != Record)
            Result.End.Why = {Code::Inside,
                              {Types.of(Record).front()->Name},
                              {Result.End.Why}};
          return Result;
        },
        IsDoubt);
}

void Pins::pinThrough(const Shape &Record, size_t Index, LazyEvidence Why) {
  size_t &Count = PinnedCount[&Record];
  if (!Record.Site || Index < Count || Record.Parts[Index].IsBase)
    return;
  Count = Index + 1;
  Facts.insert(makeFact(Record, OrderFact::PinsThrough,
                        Record.Parts[Index].Name, Why()));
}

/// If an \p Outer starts with a part that is sought, at any depth, keeps it so.
bool Pins::pinLeading(SymbolKey Outer,
                      llvm::function_ref<bool(const Shape::Part &)> IsSought,
                      LazyEvidence Why) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  bool Found = false;
  for (const Shape *S :
       Depth < MaxDepth ? Types.of(Outer) : ArrayRef<const Shape *>()) {
    for (const auto &[Index, Part] : llvm::enumerate(leadingParts(*S))) {
      if (!IsSought(Part) && !pinLeading(Part.Nested, IsSought, Why))
        continue;
      pinThrough(*S, Index, Why);
      Found = true;
      break;
    }
  }
  return Found;
}

bool Pins::pinLeadingScalar(SymbolKey Record, uint64_t Size, LazyEvidence Why) {
  return pinLeading(
      Record,
      [&](const Shape::Part &Part) {
        return !Part.Nested && (!Size || Part.Size == Size);
      },
      Why);
}

bool Pins::pinCommonFields(const Shape &A, const Shape &B, Match Kind,
                           LazyEvidence Why) {
  if (A.IsUnion || B.IsUnion) {
    const Shape &Union = A.IsUnion ? A : B;
    const Shape &Other = A.IsUnion ? B : A;
    return llvm::count_if(Union.Parts, [&](const Shape::Part &Part) {
             return Part.Nested &&
                    pinSharedFront(Part.Nested, Other.Key, Kind, Why);
           }) > 0;
  }
  size_t Count = 0;
  for (const auto &[Mine, Theirs] : llvm::zip(A.Parts, B.Parts)) {
    if (Kind == Match::TypesAndNames && Mine.Name != Theirs.Name)
      break;
    if (Mine.Likeness != Theirs.Likeness &&
        !(Mine.Nested && Theirs.Nested &&
          pinSharedFront(Mine.Nested, Theirs.Nested, Kind, Why)))
      break;
    ++Count;
  }
  if (!Count)
    return false;
  // Assigning the shorter record writes its tail padding too, so no field of
  // the longer may move there. It cannot if the next one stays.
  for (const auto &[Own, Other] : {std::pair(&A, &B), std::pair(&B, &A)}) {
    const bool GuardsTail = Count == Other->Parts.size() &&
                            Other->HasTailPadding && Count < Own->Parts.size();
    pinThrough(*Own, GuardsTail ? Count : Count - 1, Why);
  }
  return true;
}

bool Pins::pinSharedFront(SymbolKey A, SymbolKey B, Match Kind,
                          LazyEvidence Why) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (A == B || Depth >= MaxDepth)
    return true;
  for (const auto &Pair : {std::pair(A, B), std::pair(B, A)})
    if (pinLeading(
            Pair.first,
            [&](const Shape::Part &Part) { return Part.Nested == Pair.second; },
            Why))
      return true;
  bool Found = false;
  for (const Shape *Left : Types.of(A))
    for (const Shape *Right : Types.of(B))
      Found |= pinCommonFields(*Left, *Right, Kind, Why);
  return Found;
}

void Pins::keepAligned(const Shape &Record, StringRef Name, uint64_t Bytes,
                       LazyEvidence Why) {
  OrderFact Fact = makeFact(Record, OrderFact::Aligned, Name, Why());
  Fact.Bytes = Bytes;
  Facts.insert(std::move(Fact));
}

std::set<OrderFact> Pins::take() { return std::move(Facts); }

} // namespace padlint
