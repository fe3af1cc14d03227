// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "analysis/Pins.h"

#include "llvm/ADT/SetVector.h"

#include "llvm/Support/SaveAndRestore.h"

namespace padlint {

static constexpr unsigned MaxDepth = 64;

void Pins::pinThrough(const Shape &Record, size_t Index, const Cause &Why) {
  size_t &Count = PinnedCount[&Record];
  if (!Record.Site || Index < Count || Record.Parts[Index].IsBase)
    return;
  Count = Index + 1;
  Facts.insert({.Site = Record.Site,
                .Is = OrderFact::PinsThrough,
                .First = Record.Parts[Index].Name,
                .Why = Why.Why,
                .Where = Why.Where});
}

bool Pins::pinLeading(SymbolKey Outer,
                      llvm::function_ref<bool(const Shape::Part &)> IsSought,
                      const Cause &Why) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (Depth > MaxDepth)
    return false;
  bool Found = false;
  for (const Shape *S : Types.of(Outer, Why.Where.File)) {
    for (const auto &[Index, Part] : llvm::enumerate(leadingParts(*S))) {
      if (S->Is != Shape::Indirect &&
          (IsSought(Part) || pinLeading(Part.Nested, IsSought, Why))) {
        pinThrough(*S, Index, Why);
        Found = true;
      }
    }
  }
  return Found;
}

bool Pins::pinLeadingRecord(SymbolKey Outer, SymbolKey Inner,
                            const Cause &Why) {
  return pinLeading(
      Outer, [&](const Shape::Part &Part) { return Part.Nested == Inner; },
      Why);
}

bool Pins::pinLeadingScalar(SymbolKey Outer, uint64_t Likeness,
                            const Cause &Why) {
  return pinLeading(
      Outer, [&](const Shape::Part &Part) { return Part.Likeness == Likeness; },
      Why);
}

/// Assigning the shorter of two records writes its tail padding too, so no
/// field of the longer may move there. It cannot if the next one stays.
static size_t lastToPin(const Shape &Own, const Shape &Other, size_t Shared) {
  const bool GuardsTail = Shared == Other.Parts.size() &&
                          Other.HasTailPadding && Shared < Own.Parts.size();
  return GuardsTail ? Shared : Shared - 1;
}

bool Pins::pinCommonFields(const Shape &A, const Shape &B, const Cause &Why) {
  if (A.Is == Shape::Union || B.Is == Shape::Union) {
    const Shape &Union = A.Is == Shape::Union ? A : B;
    const Shape &Other = A.Is == Shape::Union ? B : A;
    return llvm::count_if(Union.Parts, [&](const Shape::Part &Part) {
             return Part.Nested && pinSharedFront(Part.Nested, Other.Key, Why);
           }) > 0;
  }
  size_t Count = 0;
  for (const auto &[Mine, Theirs] : llvm::zip(A.Parts, B.Parts)) {
    if (Mine.Likeness != Theirs.Likeness &&
        !(Mine.Nested && Theirs.Nested &&
          pinSharedFront(Mine.Nested, Theirs.Nested, Why)))
      break;
    ++Count;
  }
  if (Count) {
    pinThrough(A, lastToPin(A, B, Count), Why);
    pinThrough(B, lastToPin(B, A, Count), Why);
  }
  return Count != 0;
}

bool Pins::pinSharedFront(SymbolKey A, SymbolKey B, const Cause &Why) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (A == B || Depth > MaxDepth || pinLeadingRecord(A, B, Why) ||
      pinLeadingRecord(B, A, Why))
    return true;
  bool Found = false;
  for (const Shape *Left : Types.of(A, Why.Where.File))
    for (const Shape *Right : Types.of(B, Why.Where.File))
      Found |= pinCommonFields(*Left, *Right, Why);
  return Found;
}

bool Pins::pinTrailingArray(SymbolKey Record, const Location &Where) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  bool Found = false;
  for (const Shape *S : Types.of(Record, Where.File)) {
    if (S->Parts.empty() || Depth > MaxDepth)
      continue;
    const Shape::Part &Last = S->Parts.back();
    if (!pinTrailingArray(Last.Nested, Where) && !Last.IsArray)
      continue;
    Found = true;
    const bool IsKept =
        !PinnedTails.insert(S).second || !S->Site || Last.IsBase;
    for (const Shape::Part &Earlier : ArrayRef(S->Parts).drop_back())
      if (!IsKept && !Earlier.IsBase)
        Facts.insert({S->Site, OrderFact::Precedes, Earlier.Name, Last.Name,
                      because(Code::TrailingArray, Last.Name), Where});
  }
  return Found;
}

void Pins::keepAligned(SymbolKey Record, StringRef Name, uint64_t Bytes,
                       const Location &Where) {
  for (const Shape *S : Types.of(Record, Where.File))
    if (S->Site && Bytes > 1)
      Facts.insert({.Site = S->Site,
                    .Is = OrderFact::Aligned,
                    .First = Name.str(),
                    .Why = because(Code::BufferIsCast, Name),
                    .Where = Where,
                    .Bytes = Bytes});
}

void Pins::noteCast(SymbolKey Record, const Location &Where) {
  for (const Shape *S : Types.namedBy(Record, Where.File))
    if (S->isOwn() && S->Is == Shape::Struct && !S->Parts.empty())
      CastRecords.insert({S, Where});
}

/// How many parts at the front of \p A and \p B may be read through either.
/// They count if they have the same names, or are the whole of one record. Two
/// records without a header that are alike throughout get the same order
/// anyway.
static size_t countSharedParts(const Shape &A, const Shape &B) {
  const auto [Shorter, Longer] = std::minmax({A.Parts.size(), B.Parts.size()});
  const bool HasHeader = A.Parts.front().Nested;
  size_t Alike = 0;
  size_t Named = 0;
  for (; Alike < Shorter && A.Parts[Alike].Likeness == B.Parts[Alike].Likeness;
       ++Alike)
    if (Named == Alike &&
        (A.Parts[Alike].Name == B.Parts[Alike].Name || (HasHeader && !Alike)))
      ++Named;
  if (HasHeader)
    return Alike == Shorter ? Alike : Named;
  return Named == Shorter && Shorter < Longer ? Named : 0;
}

void Pins::pinCastRecords() {
  // By what they start with.
  llvm::DenseMap<uint64_t, llvm::SetVector<const Shape *>> Siblings;
  for (const auto &[Record, Where] : CastRecords) {
    pinLeading(Record->Key,
               [](const Shape::Part &Part) { return !Part.Nested; },
               {because(Code::ReadAsFirstMember), Where});
    pinThrough(*Record, 0, {because(Code::ReadAsFirstMember), Where});
    pinTrailingArray(Record->Key, Where);
    // A pointer to a header may come from any record that starts with it.
    const Shape::Part &First = Record->Parts.front();
    Siblings[First.Likeness].insert(Record);
    for (const Shape *Header : Types.of(First.Nested))
      for (const Shape *Other : Types.startingWith(*Header))
        Siblings[First.Likeness].insert(Other);
  }
  for (const auto &[Record, Where] : CastRecords) {
    for (const Shape *Other : Siblings[Record->Parts.front().Likeness]) {
      const size_t Shared = countSharedParts(*Record, *Other);
      if (Shared < 2 || Other->Key == Record->Key)
        continue;
      pinThrough(*Record, lastToPin(*Record, *Other, Shared),
                 {because(Code::SharedFront, Other->Name), Where});
      pinThrough(*Other, lastToPin(*Other, *Record, Shared),
                 {because(Code::SharedFront, Record->Name), Where});
    }
  }
}

} // namespace padlint
