// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "analysis/Pins.h"

#include "model/Encoding.h"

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

/// A hash of each run of parts at the front of \p Record. Records name the
/// header that they share as they like.
static std::vector<uint64_t> hashFronts(const Shape &Record) {
  std::vector<uint64_t> Fronts;
  for (const Shape::Part &Part : Record.Parts)
    Fronts.push_back(stableHash(Fronts.empty() ? 0 : Fronts.back(),
                                Fronts.empty() && Part.Nested ? "" : Part.Name,
                                Part.Likeness));
  return Fronts;
}

void Pins::pinCastRecords() {
  llvm::DenseMap<uint64_t, ShapeList> Sharers;
  for (const auto &[Record, Where] : CastRecords) {
    pinLeading(Record->Key,
               [](const Shape::Part &Part) { return !Part.Nested; },
               {because(Code::ReadAsFirstMember), Where});
    pinThrough(*Record, 0, {because(Code::ReadAsFirstMember), Where});
    pinTrailingArray(Record->Key, Where);
    for (const uint64_t Front : hashFronts(*Record))
      Sharers[Front].push_back(Record);
  }

  // A front counts if it starts with a header, or is the whole of the shorter
  // record. Two records that are alike throughout get the same order.
  for (const auto &[Record, Where] : CastRecords) {
    for (const auto &[Index, Front] : llvm::enumerate(hashFronts(*Record))) {
      const size_t Shared = Index + 1;
      for (const Shape *Other : Sharers[Front]) {
        const auto [Shorter, Longer] =
            std::minmax({Record->Parts.size(), Other->Parts.size()});
        const bool IsPrefix = Shared == Shorter && Shorter < Longer;
        if (Other->Key == Record->Key ||
            (!Record->Parts.front().Nested && !IsPrefix))
          continue;
        pinThrough(*Record, lastToPin(*Record, *Other, Shared),
                   {because(Code::SharedFront, Other->Name), Where});
      }
    }
  }
}

} // namespace padlint
