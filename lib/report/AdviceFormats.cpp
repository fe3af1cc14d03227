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

std::vector<const Entry *> rankAdvice(ArrayRef<Entry> Records) {
  std::vector<const Entry *> Ranked;
  for (const Entry &E : Records)
    if (E.Advised)
      Ranked.push_back(&E);
  std::ranges::stable_sort(Ranked, std::greater(), [](const Entry *E) {
    return std::tuple(E->Advised->RealBytes, E->Advised->HeapBytes,
                      E->Size - E->Advised->Size);
  });
  return Ranked;
}

static std::string summariseAdvice(const Entry &E) {
  const Advice &Given = *E.Advised;
  if (Given.Steps.front().Kind == StepKind::FalseSharing)
    return formatv("'{0}' may slow its threads down", E.Name);
  std::string Text = formatv("'{0}' is {1}{2} bytes and can be {3}", E.Name,
                             E.qualifier(), E.Size, Given.Size);
  if (Given.RealBytes)
    Text += formatv(", which saves {0} in all", grouped(*Given.RealBytes));
  else if (Given.HeapBytes)
    Text += formatv(", which saves {0} on the heap", Given.HeapBytes);
  return Text;
}

static void printSteps(const Entry &E, raw_ostream &OS) {
  const Advice &Given = *E.Advised;
  for (const AdviceStep &Each : Given.Steps)
    OS << (Each.IsProven ? "  proven  " : "  check   ")
       << printable(describeStep(Each)) << '\n';
  constexpr size_t LongestListed = 16;
  if (!Given.Order.empty() &&
      Given.Steps.front().Kind != StepKind::FalseSharing)
    OS << "  order   "
       << (Given.Order.size() > LongestListed
               ? "a new one, which --format=json lists"
               : printable(llvm::join(Given.Order, ", ")))
       << '\n';
  if (Given.ProvenSize < E.Size - E.saving())
    OS << formatv("  'padlint fix --narrow' reaches {0}\n", Given.ProvenSize);
}

void printAdvice(const Entry &E, raw_ostream &OS) {
  OS << printable(summariseAdvice(E)) << '\n';
  printSteps(E, OS);
}

void printAdvice(const Report &Results, const PathStyle &Paths,
                 raw_ostream &OS) {
  const std::vector<const Entry *> Ranked = rankAdvice(Results.Records);
  for (const Entry *E : Ranked) {
    printDiagnostic(E->Where, "note", summariseAdvice(*E), Paths, OS);
    printSteps(*E, OS);
  }
}

void writeAdviceAsMarkdown(const Report &Results, raw_ostream &OS) {
  const std::vector<const Entry *> Ranked = rankAdvice(Results.Records);
  OS << "## Advice\n\n"
     << (Ranked.empty() ? "No record needs more than a new order.\n" : "");
  for (const Entry *E : Ranked) {
    OS << formatv("- {0} ({1}:{2})\n", escapeMarkdown(summariseAdvice(*E)),
                  escapeMarkdown(E->Where.File), E->Where.Line);
    for (const AdviceStep &Each : E->Advised->Steps)
      OS << (Each.IsProven ? "  - **Proven:** " : "  - **Check:** ")
         << escapeMarkdown(describeStep(Each)) << '\n';
    if (E->Advised->ProvenSize < E->Size - E->saving())
      OS << formatv("  - `padlint fix --narrow` reaches {0}.\n",
                    E->Advised->ProvenSize);
  }
}

} // namespace padlint
