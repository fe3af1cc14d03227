// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The output of `padlint advise`.

#include "report/Formats.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

std::string describeStep(const AdviceStep &Advised) {
  return formatv("{0} {1}: {2}", nameOf(Advised.Kind),
                 llvm::join(Advised.Fields, ", "), Advised.Message);
}

std::vector<const Entry *> rankAdvice(ArrayRef<Entry> Records,
                                      std::optional<Advice> Entry::*Which) {
  std::vector<const Entry *> Ranked;
  for (const Entry &E : Records)
    if (E.*Which)
      Ranked.push_back(&E);
  std::ranges::stable_sort(Ranked, std::greater(), [&](const Entry *E) {
    const Advice &Given = *(E->*Which);
    return std::tuple(Given.RealBytes, Given.HeapBytes, E->Size - Given.Size);
  });
  return Ranked;
}

static const Advice &adviceOf(const Entry &E) {
  return E.Advised ? *E.Advised : *E.Withheld;
}

static std::string summariseAdvice(const Entry &E) {
  const Advice &Given = adviceOf(E);
  std::string Text =
      formatv("'{0}' is {1}{2} bytes and {3} be {1}{4}", E.Name, E.qualifier(),
              E.Size, Given.Obstacle ? "could" : "can", Given.Size);
  if (!Given.Steps.empty() &&
      Given.Steps.front().Kind == StepKind::FalseSharing)
    return formatv("'{0}' may slow its threads down", E.Name);
  if (!Given.Steps.empty() && Given.Steps.front().Kind == StepKind::Reorder)
    Text = formatv("'{0}' can leave room for its derived classes", E.Name);
  if (Given.RealBytes)
    Text += formatv(", which saves {0}{1} in all", E.qualifier(),
                    grouped(*Given.RealBytes));
  else if (E.isLowerBound())
    Text += ", which may save on the heap";
  else if (Given.HeapBytes)
    Text += formatv(", which saves {0} on the heap", Given.HeapBytes);
  return Given.Obstacle ? Text + "; but " + describeCause(*Given.Obstacle)
                        : Text;
}

static void printSteps(const Entry &E, raw_ostream &OS) {
  const Advice &Given = adviceOf(E);
  for (const AdviceStep &Each : Given.Steps)
    OS << (Each.IsProven ? "  proven  " : "  check   ")
       << printable(describeStep(Each)) << '\n';
  constexpr size_t LongestListed = 16;
  if (!Given.Order.empty() && !Given.Steps.empty() &&
      Given.Steps.front().Kind != StepKind::FalseSharing)
    OS << "  order   "
       << (Given.Order.size() > LongestListed
               ? "a new one, which --format=json lists"
               : printable(llvm::join(Given.Order, ", ")))
       << '\n';
  if (Given.ProvenSize < E.Size - E.saving())
    OS << formatv("  'padlint fix --narrow' reaches {0}\n", Given.ProvenSize);
}

/// The advice that is given, and then that which is withheld. A census has in
/// its plan whatever has steps, and cares only for what saves real bytes.
static std::vector<const Entry *> listAdvice(const Report &Results,
                                             bool OnlyWithheld) {
  std::vector<const Entry *> Listed =
      rankAdvice(Results.Records, &Entry::Advised);
  llvm::append_range(Listed, rankAdvice(Results.Records, &Entry::Withheld));
  if (OnlyWithheld)
    std::erase_if(Listed, [](const Entry *E) {
      return !adviceOf(*E).Steps.empty() || !adviceOf(*E).RealBytes.value_or(0);
    });
  return Listed;
}

void printAdvice(const Entry &E, raw_ostream &OS) {
  OS << printable(summariseAdvice(E)) << '\n';
  printSteps(E, OS);
}

void printAdvice(const Report &Results, bool OnlyWithheld,
                 const PathStyle &Paths, raw_ostream &OS) {
  const std::vector<const Entry *> Listed = listAdvice(Results, OnlyWithheld);
  if (Results.Counted && !Listed.empty())
    OS << (OnlyWithheld ? "\nAdvice that is withheld\n"
                        : "\nAdvice by record\n");
  for (const Entry *E : Listed) {
    printDiagnostic(E->Where, "note", summariseAdvice(*E), Paths, OS);
    printSteps(*E, OS);
  }
}

void writeAdviceAsMarkdown(const Report &Results, bool OnlyWithheld,
                           raw_ostream &OS) {
  const std::vector<const Entry *> Listed = listAdvice(Results, OnlyWithheld);
  if (OnlyWithheld && Listed.empty())
    return;
  OS << (Results.Counted ? "\n" : "")
     << (OnlyWithheld ? "## Advice that is withheld\n\n" : "## Advice\n\n")
     << (Listed.empty() ? "No record needs more than a new order.\n" : "");
  for (const Entry *E : Listed) {
    OS << formatv("- {0} ({1}:{2})\n", escapeMarkdown(summariseAdvice(*E)),
                  escapeMarkdown(E->Where.File), E->Where.Line);
    for (const AdviceStep &Each : adviceOf(*E).Steps)
      OS << (Each.IsProven ? "  - **Proven:** " : "  - **Check:** ")
         << escapeMarkdown(describeStep(Each)) << '\n';
    if (adviceOf(*E).ProvenSize < E->Size - E->saving())
      OS << formatv("  - `padlint fix --narrow` reaches {0}.\n",
                    adviceOf(*E).ProvenSize);
  }
}

} // namespace padlint
