// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "advice/Usage.h"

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

Usage::Usage(const Program &Source) : Facts(Source.Numbers) {
  for (const ValuePlace &Place : Facts.Places) {
    Node &Own = Nodes[Place.Key];
    Own.IsDefined |= Place.IsDefined;
    Own.Limits.add(Place.Limits);
    Own.Range.add(Place.Stored.Known);
    Own.IsAssigned |= Place.IsAssigned;
    for (const ValueKey From : Place.Stored.Copies)
      Nodes[From].Targets.emplace_back(Place.Key, false);
    for (const ValueKey From : Place.Stored.Mixes)
      Nodes[From].Targets.emplace_back(Place.Key, true);
  }
  findRanges();
}

/// Masks and conversions keep a value that is not negative within its bits.
static ValueRange afterMixing(const ValueRange &Range) {
  return ValueRange::ofType(Range.Min < 0 || Range.bits() > 31 ? 64
                                                               : Range.bits(),
                            /*IsSigned=*/false);
}

void Usage::findRanges() {
  SmallVector<ValueKey> Pending;
  for (auto &[Key, Own] : Nodes) {
    // What nothing in sight assigns gets its values from elsewhere.
    if (!Own.IsAssigned || !Own.IsDefined || !Own.Limits.contains(Own.Range))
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

FieldTraits Usage::traitsOf(ValueKey Field) const {
  const auto All = entriesFor(Facts.Fields, Field);
  if (All.empty())
    return {.IsFixed = true, .IsWanted = true};
  FieldTraits Common = *All.begin();
  for (const FieldTraits &Each : All) {
    // An #if can choose between two declarations of one name.
    Common.IsFixed |= Each.IsFixed || Each.Is != Common.Is ||
                      Each.IsSigned != Common.IsSigned ||
                      Each.NameText != Common.NameText;
    Common.IsWanted |= Each.IsWanted;
    Common.HasDefault |= Each.HasDefault;
    Common.WarnsOfConversion |= Each.WarnsOfConversion;
    Common.Readers = Common.Readers | Each.Readers;
    Common.Enums.insert(Each.Enums.begin(), Each.Enums.end());
  }
  return Common;
}

std::optional<EnumSummary> Usage::enumOf(ValueKey Key) const {
  EnumSummary Result;
  EnumTraits &Common = Result.Definition;
  for (const EnumTraits &Each : entriesFor(Facts.Enums, Key)) {
    Result.Declarations.push_back(&Each);
    if (Each.IsDefinition && !Common.IsDefinition)
      Common = Each;
    Common.Enumerators.add(Each.Enumerators);
    Common.IsConditional |= Each.IsConditional;
  }
  return Common.IsDefinition ? std::optional(std::move(Result)) : std::nullopt;
}

Usage::UseRange Usage::usesOf(ValueKey Subject, ValueUse::Kind Is) const {
  return llvm::make_range(
      Facts.Uses.lower_bound({Subject, Is}),
      Facts.Uses.lower_bound({Subject, static_cast<ValueUse::Kind>(Is + 1)}));
}

const ValueUse *Usage::find(ValueKey Subject, ValueUse::Kind Is) const {
  const auto Found = usesOf(Subject, Is);
  return Found.empty() ? nullptr : &*Found.begin();
}

const ValueUse *Usage::findUseOutOfSight(ValueKey Enum) const {
  for (const ValueUse &Use : usesOf(Enum, ValueUse::Linked))
    if (llvm::none_of(usesOf(Enum, ValueUse::Defines),
                      [&](const ValueUse &Definition) {
                        return Definition.Symbol == Use.Symbol;
                      }))
      return &Use;
  return nullptr;
}

std::set<StringRef> Usage::writersOf(ValueKey Field) const {
  std::set<StringRef> Writers;
  for (const ValueUse &Use : usesOf(Field, ValueUse::Written))
    Writers.insert(Use.Symbol);
  return Writers;
}

ValueRange Usage::rangeOf(ValueKey Key) const {
  const auto Found = Nodes.find(Key);
  return Found != Nodes.end() && Found->second.IsAssigned ? Found->second.Range
                                                          : ValueRange();
}

} // namespace padlint
