// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "advice/Usage.h"
#include "analysis/KnownFunctions.h"

namespace padlint {

std::string spellLine(const Location &Where) {
  return Where.Line ? formatv("{0}:{1}", Where.File, Where.Line).str()
                    : Where.File;
}

/// The entries of \p All for \p Key.
template <typename T>
static auto entriesFor(const std::set<T> &All, ValueKey Key) {
  T Probe;
  Probe.Key = Key;
  auto First = All.lower_bound(Probe);
  while (First != All.begin() && std::prev(First)->Key == Key)
    --First;
  return llvm::make_range(
      First, std::find_if(First, All.end(),
                          [&](const T &Each) { return Each.Key != Key; }));
}

Usage::Usage(const Program &Source, const Settings &Config,
             UnparsedFinder FindUnparsed, const llvm::DenseSet<SiteId> &Foreign)
    : Facts(Source.Numbers), FindUnparsed(std::move(FindUnparsed)) {
  for (const ValuePlace &Place : Facts.Places) {
    Node &Own = Nodes[Place.Key];
    Own.Entries.push_back(&Place);
    Own.Limits.add(Place.Limits);
    Own.Range.add(Place.Stored.Known);
    Own.IsAssigned |= Place.IsAssigned;
    for (const ValueKey From : Place.Stored.Copies)
      Nodes[From].Targets.emplace_back(Place.Key, false);
    for (const ValueKey From : Place.Stored.Mixes)
      Nodes[From].Targets.emplace_back(Place.Key, true);
  }
  findRanges(Foreign);
  HasThreads = llvm::any_of(llvm::make_second_range(Source.Targets),
                            std::mem_fn(&Target::Kernel));
  findThreads(Config);
}

/// Masks and conversions keep a value that is not negative within its bits.
static ValueRange afterMixing(const ValueRange &Range) {
  return ValueRange::ofType(Range.Min < 0 || Range.bits() > 31 ? 64
                                                               : Range.bits(),
                            /*IsSigned=*/false);
}

void Usage::findRanges(const llvm::DenseSet<SiteId> &Foreign) {
  SmallVector<ValueKey> Pending;
  for (auto &[Key, Own] : Nodes) {
    // What nothing in sight assigns gets its values from elsewhere.
    const bool IsKnown =
        Own.IsAssigned &&
        llvm::any_of(Own.Entries, std::mem_fn(&ValuePlace::IsDefined)) &&
        !Foreign.contains(Own.Entries.front()->Site);
    if (!IsKnown || !Own.Limits.contains(Own.Range))
      Own.Range = Own.Limits;
    Pending.push_back(Key);
  }
  while (!Pending.empty()) {
    const Node &From = Nodes.at(Pending.pop_back_val());
    for (const auto &[Key, IsMixed] : From.Targets) {
      Node &To = Nodes.at(Key);
      ValueRange Given = IsMixed ? afterMixing(From.Range) : From.Range;
      if (!To.Limits.contains(Given))
        Given = To.Limits;
      if (To.Range.contains(Given))
        continue;
      To.Range.add(Given);
      Pending.push_back(Key);
    }
  }
}

void Usage::findThreads(const Settings &Config) {
  const KnownFunctions Known(Config.Functions);
  SmallVector<ValueKey> Pending;
  for (const FunctionTraits &Function : Facts.Functions)
    for (const auto &[Receiver, Handed] : Function.Handed)
      if (Known.roleOf(Receiver) == FunctionRole::StartsThread ||
          llvm::is_contained<StringRef>(
              {"std::thread", "std::jthread", "std::async"}, Receiver))
        Pending.push_back(Handed);
  HasThreads |= !Pending.empty();
  while (!Pending.empty())
    if (const ValueKey Key = Pending.pop_back_val();
        RunInThreads.insert(Key).second)
      for (const FunctionTraits &Function : entriesFor(Facts.Functions, Key))
        llvm::append_range(Pending, Function.Callees);
}

FieldTraits Usage::traitsOf(ValueKey Field) const {
  const auto All = entriesFor(Facts.Fields, Field);
  if (All.empty())
    return {.TypeText = {}, .NameText = {}, .IsFixed = true, .IsWanted = true};
  FieldTraits Common = *All.begin();
  for (const FieldTraits &Each : All) {
    // An #if can choose between two declarations of one name.
    Common.IsFixed |= Each.IsFixed || Each.Is != Common.Is ||
                      Each.IsSigned != Common.IsSigned ||
                      Each.NameText != Common.NameText;
    Common.IsWanted |= Each.IsWanted;
    Common.BarsBitField |= Each.BarsBitField;
  }
  return Common;
}

std::optional<EnumTraits> Usage::enumOf(ValueKey Key) const {
  const auto All = entriesFor(Facts.Enums, Key);
  if (All.empty())
    return std::nullopt;
  EnumTraits Common = *All.begin();
  for (const EnumTraits &Each : All) {
    Common.Enumerators.add(Each.Enumerators);
    if (Each.BaseText != Common.BaseText || Each.Where != Common.Where)
      Common.BaseText = {};
  }
  return Common;
}

const ValueUse *Usage::find(ValueKey Subject, ValueUse::Kind Is) const {
  const auto Found = Facts.Uses.lower_bound({Subject, Is});
  return Found != Facts.Uses.end() && Found->Subject == Subject &&
                 Found->Is == Is
             ? &*Found
             : nullptr;
}

std::set<ValueKey> Usage::writersOf(ValueKey Field) const {
  std::set<ValueKey> Writers;
  for (auto Use = Facts.Uses.lower_bound({Field, ValueUse::Written});
       Use != Facts.Uses.end() && Use->Subject == Field &&
       Use->Is == ValueUse::Written;
       ++Use)
    Writers.insert(Use->Function);
  return Writers;
}

StringRef Usage::nameOfFunction(ValueKey Key) const {
  const auto All = entriesFor(Facts.Functions, Key);
  return All.empty() ? "" : StringRef(All.begin()->Name);
}

bool Usage::isWrittenByThread(ValueKey Field) const {
  return llvm::any_of(writersOf(Field), [&](ValueKey Writer) {
    return RunInThreads.contains(Writer);
  });
}

std::optional<ValueRange> Usage::rangeOf(ValueKey Key) const {
  const auto Found = Nodes.find(Key);
  return Found != Nodes.end() && Found->second.IsAssigned
             ? std::optional(Found->second.Range)
             : std::nullopt;
}

std::string Usage::doubtPlace(const ValuePlace &Place) const {
  if (Place.IsExternal && !Place.Unparsed.Name.empty())
    return formatv("other programs may pass larger values through '{0}'",
                   Place.Unparsed.Name);
  if (const std::optional<Location> Use = FindUnparsed(Place.Unparsed))
    return "code that was not parsed may store other values, at " +
           spellLine(*Use);
  return "";
}

std::string Usage::doubtRange(ValueKey Key) const {
  llvm::DenseSet<ValueKey> Seen;
  SmallVector<ValueKey> Pending{Key};
  while (!Pending.empty()) {
    const auto Found = Nodes.find(Pending.pop_back_val());
    // A place that may hold anything already can hold no more.
    if (Found == Nodes.end() || !Seen.insert(Found->first).second ||
        Found->second.Range == Found->second.Limits)
      continue;
    for (const ValuePlace *Place : Found->second.Entries) {
      if (std::string Doubt = doubtPlace(*Place); !Doubt.empty())
        return Doubt;
      llvm::append_range(Pending, Place->Stored.Copies);
      llvm::append_range(Pending, Place->Stored.Mixes);
    }
  }
  return "";
}

} // namespace padlint
