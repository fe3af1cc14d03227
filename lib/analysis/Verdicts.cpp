// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "analysis/Verdicts.h"

#include "llvm/ADT/SetVector.h"

namespace padlint {

static Assumption byWayOf(Code Link, const Shape &Record, Assumption Made) {
  Made.Place.Why = {Link, {Record.Name}, {std::move(Made.Place.Why)}};
  return Made;
}

/// One record may lead to all others, so to pass on all its assumptions would
/// take quadratic memory. One of each kind is enough for the verdict.
static constexpr unsigned MostPassedOn = 20;

bool VerdictBuilder::admits(const Shape &Record, const Assumption &Made) {
  return ++PassedOn[{&Record, Made.root().Is}] <= MostPassedOn;
}

void VerdictBuilder::assume(const Shape &Record, const Assumption &Made) {
  Own[&Record].insert(Made);
}

void VerdictBuilder::assume(SymbolKey Type, const Assumption &Made) {
  for (const Shape *Record : Types.namedBy(Type, Made.Place.Where.File))
    assume(*Record, Made);
}

void VerdictBuilder::assumeReachable(SymbolKey Type, const Assumption &Made) {
  for (const Shape *Record : Types.namedBy(Type, Made.Place.Where.File)) {
    // A union of the system's, such as a mutex, is no header of a message.
    if (Record->isOwn() || Record->Is != Shape::Union)
      assume(*Record, Made);
    // The records further on get only the first place of each cause.
    if (!Reached.emplace(Record->Key, Made.Place.Why).second)
      continue;
    const ShapeList Inside = Types.within(*Record);
    for (const Shape *Further :
         Types.reachedFrom(Record->Key, Made.Place.Where.File))
      if (Further->isOwn() && !llvm::is_contained(Inside, Further) &&
          admits(*Further, Made))
        assume(*Further, byWayOf(Code::ReachedFrom, *Record, Made));
  }
}

void VerdictBuilder::assumeAlike(SymbolKey A, SymbolKey B,
                                 const Location &Where) {
  const bool IsNew = Punned.emplace(A, B).second;
  if (!Types.isIndirect(A) && !Types.isIndirect(B)) {
    const Cause Why{because(Code::ReadAs, Types.nameOf(A), Types.nameOf(B)),
                    Where};
    assume(A, {Why});
    assume(B, {Why});
    if (IsNew)
      Pinned.pinSharedFront(A, B, Why);
  } else {
    for (const SymbolKey Type : {A, B}) {
      assume(Type, {{because(Code::AddressEscapes), Where}});
      Pinned.noteCast(Type, Where);
    }
  }
  if (!IsNew)
    return;
  // So are the objects behind two pointers that lie over each other.
  for (const Shape *Left : Types.of(A, Where.File))
    for (const Shape *Right : Types.of(B, Where.File))
      for (const auto &[Mine, Theirs] : llvm::zip(Left->Parts, Right->Parts))
        if (Mine.Pointee != Theirs.Pointee && Mine.Likeness == Theirs.Likeness)
          assumeAlike(Mine.Pointee, Theirs.Pointee, Where);
}

void VerdictBuilder::limit(SymbolKey Type, const OrderFact &Limit) {
  const StringRef File =
      Limit.Path.empty() ? Limit.Where.File : Limit.Path.front().Where.File;
  for (const Shape *Record : Types.namedBy(Type, File)) {
    for (const Shape *Part : Types.within(*Record)) {
      if (!Part->Site || !Limited.emplace(Part, Limit.Is).second)
        continue;
      OrderFact Added = Limit;
      Added.Site = Part->Site;
      if (Part != Record)
        Added.Why = {Code::Inside, {Record->Name}, {Limit.Why}};
      Result.Limits.insert(std::move(Added));
    }
  }
}

void VerdictBuilder::notePattern(SymbolKey Type, const Location &Where) {
  for (const Shape *Record : Types.of(Type, Where.File))
    for (const Shape *Part : Types.within(*Record))
      Result.Patterned.try_emplace(Part->Site, Where);
}

/// A record is no better proven than one that holds it. Nor is it better than
/// the header or base that it starts with, since a length can reach past that.
void VerdictBuilder::spread(const Shape &From, ArrayRef<Assumption> Causes) {
  llvm::SetVector<const Shape *> Messages;
  Messages.insert(&From);
  for (size_t Next = 0; Next < Messages.size(); ++Next)
    for (const Shape *Outer : Types.startingWith(*Messages[Next]))
      Messages.insert(Outer);

  llvm::DenseSet<const Shape *> Done{&From};
  for (const Shape *Message : Messages)
    for (const Shape *Part : Types.within(*Message))
      if (Part->Site && Done.insert(Part).second)
        for (const Assumption &Each : Causes) {
          if (!admits(*Part, Each))
            continue;
          Assumption Made = Each;
          if (Message != &From)
            Made = byWayOf(Code::StartsWith, From, Made);
          if (Part != Message)
            Made = byWayOf(Code::Inside, *Message, Made);
          Result.Assumed[Part->Site].push_back(std::move(Made));
        }
}

Verdicts VerdictBuilder::finish() {
  Pinned.pinCastRecords();
  for (const auto &[Record, Made] : Own) {
    if (Record->Site)
      llvm::append_range(Result.Assumed[Record->Site], Made);
    // Others get only the first place of each cause.
    std::vector<Assumption> Causes;
    std::set<Reason> Seen;
    for (const Assumption &Each : Made)
      if (Seen.insert(Each.root()).second)
        Causes.push_back(Each);
    spread(*Record, Causes);
  }

  // A record's own assumptions come first.
  for (std::vector<Assumption> &Made :
       llvm::make_second_range(Result.Assumed)) {
    auto Rank = [](const Assumption &Each) {
      return std::pair<bool, const Assumption &>(
          &Each.root() != &Each.Place.Why, Each);
    };
    std::ranges::sort(Made, std::less(), Rank);
    std::set<std::tuple<std::string, unsigned, Reason>> Seen;
    std::erase_if(Made, [&](const Assumption &Each) {
      return !Seen.emplace(Each.Place.Where.File, Each.Place.Where.Line,
                           Each.root())
                  .second;
    });
  }
  return std::move(Result);
}

} // namespace padlint
