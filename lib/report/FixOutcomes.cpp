// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The text that `fix` prints for each record.

#include "report/Formats.h"

#include "llvm/Support/YAMLTraits.h"

#include <ranges>

namespace padlint {

static std::string describeEdit(const FixOutcome &R) {
  if (R.OldSize == R.NewSize && R.Steps.empty())
    return formatv("reordered '{0}' to leave its subclasses a tail", R.Name);
  const bool IsPriced = R.RealBytes && R.Status == FixStatus::Fixed;
  return formatv(
      "{0} '{1}': {2} -> {3} bytes{4}",
      R.Steps.empty() ? "reordered" : "narrowed", R.Name, R.OldSize, R.NewSize,
      IsPriced ? ", which saves " + grouped(*R.RealBytes) + " in all" : "");
}

/// Shows the first few. The JSON has them all.
static void printAssumptions(const FixOutcome &R, const PathStyle &Paths,
                             raw_ostream &OS) {
  constexpr size_t MostShown = 3;
  // A step of narrowing has said what it assumes.
  const ArrayRef<Assumption> Assumed =
      ArrayRef(R.Assumed).drop_while([](const Assumption &Made) {
        return Made.root().Is == Code::NarrowedField;
      });
  for (const Assumption &Made : Assumed.take_front(MostShown))
    printDiagnostic(Made.Place.Where, "note",
                    (R.isEdited() ? "assumed harmless: " : "not proven: ") +
                        spell(Made.Place.Why),
                    Paths, OS);
  if (Assumed.size() > MostShown)
    OS << "  and " << countOf(Assumed.size() - MostShown, "more place")
       << ", which --format=json lists\n";
}

void printOutcomes(ArrayRef<FixOutcome> Outcomes, const PathStyle &Paths,
                   raw_ostream &OS) {
  for (const FixOutcome &R : Outcomes) {
    if (R.isEdited())
      printDiagnostic(R.Where, "note", describeEdit(R), Paths, OS);
    for (const AdviceStep &Done : R.Steps)
      OS << "  " << printable(describeStep(Done)) << '\n';
    if (R.isEdited())
      printAssumptions(R, Paths, OS);
  }
  for (const FixOutcome &R : Outcomes) {
    if (!R.Obstacle)
      continue;
    if (!R.isEdited() && R.Obstacle->Why.Is == Code::Unproven) {
      printDiagnostic(
          R.Where, "warning",
          formatv("refused '{0}': it is not proven safe to reorder", R.Name),
          Paths, OS);
      printAssumptions(R, Paths, OS);
      continue;
    }
    const std::string Why = spell(R.Obstacle->Why);
    if (R.isEdited())
      printDiagnostic(R.Where, "note",
                      formatv("cannot shrink '{0}' further: {1}", R.Name, Why),
                      Paths, OS);
    else
      printDiagnostic(R.Where, "warning",
                      formatv("refused '{0}': {1}", R.Name, Why), Paths, OS);
    for (const Cause &Stop : R.Path)
      printDiagnostic(Stop.Where, "note", spell(Stop.Why), Paths, OS);
    if (!R.Obstacle->Where.File.empty())
      printDiagnostic(R.Obstacle->Where, "note", "because of this", Paths, OS);
  }
}

/// The keys of \p Counts with their counts, the most frequent first.
template <typename Key>
static auto mostFrequent(const std::map<Key, size_t> &Counts) {
  std::vector<std::pair<Key, size_t>> Sorted(Counts.begin(), Counts.end());
  llvm::stable_sort(
      Sorted, [](const auto &A, const auto &B) { return A.second > B.second; });
  return Sorted;
}

void printAssumptionSummary(ArrayRef<FixOutcome> Outcomes, raw_ostream &OS) {
  using Vouching = std::pair<std::string, FunctionRole>;
  std::map<std::string, size_t> Causes;
  std::map<Vouching, size_t> Remedies;
  size_t LeftCount = 0;
  for (const FixOutcome &R : Outcomes) {
    const bool IsLeft = !R.isEdited() && R.Obstacle->Why.Is == Code::Unproven;
    if (!IsLeft && !R.isEdited())
      continue;
    LeftCount += IsLeft;
    std::set<std::string> Own;
    std::map<std::string, FunctionRole> Roles;
    for (const Assumption &Made : R.Assumed) {
      Own.insert(
          Made.root().Is == Code::NarrowedField
              ? "a field is narrowed on the assumption that its step gives"
              : spell(Made.root()));
      if (Made.Role)
        Roles.emplace(Made.root().Names.front(), *Made.Role);
    }
    for (const std::string &Cause : Own)
      ++Causes[Cause];
    for (const auto &[Function, Role] : Roles)
      ++Remedies[{Function, Role}];
  }
  if (Causes.empty())
    return;

  constexpr size_t MostRows = 10;
  OS << "\nWhat is not proven, by the number of records:\n";
  for (const auto &[Cause, Count] :
       mostFrequent(Causes) | std::views::take(MostRows))
    OS << formatv("{0,6}  {1}\n", Count, printable(Cause));
  if (Causes.size() > MostRows)
    OS << "        and " << countOf(Causes.size() - MostRows, "rarer cause")
       << '\n';
  if (!Remedies.empty())
    OS << "If these functions do no more than their role says, add them to "
          ".padlint.yaml:\n  functions:\n";
  for (const auto &[Remedy, Count] :
       mostFrequent(Remedies) | std::views::take(MostRows)) {
    const auto &[Function, Role] = Remedy;
    const StringRef Quote =
        llvm::yaml::needsQuotes(Function) == llvm::yaml::QuotingType::None
            ? ""
            : "'";
    OS << formatv("    {0}{1}{0}: {2}  # {3}\n", Quote, printable(Function),
                  FunctionRoleNames[static_cast<size_t>(Role)],
                  countOf(Count, "record"));
  }
  if (LeftCount)
    OS << "--allow=unproven also reorders the "
       << countOf(LeftCount, "unproven record")
       << "; run your tests after it.\n";
  OS << '\n';
}

} // namespace padlint
