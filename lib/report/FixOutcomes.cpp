// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The text that `fix` prints for each record.

#include "report/Formats.h"

namespace padlint {

static std::string describeEdit(const FixOutcome &R) {
  if (!R.Steps.empty())
    return formatv("narrowed '{0}': {1} -> {2} bytes", R.Name, R.OldSize,
                   R.NewSize);
  if (R.OldSize == R.NewSize)
    return formatv("reordered '{0}' to leave its subclasses a tail", R.Name);
  const bool IsPriced = R.RealBytes && R.Status == FixStatus::Fixed;
  return formatv(
      "reordered '{0}': {1} -> {2} bytes{3}", R.Name, R.OldSize, R.NewSize,
      IsPriced ? ", which saves " + grouped(*R.RealBytes) + " in all" : "");
}

void printOutcomes(ArrayRef<FixOutcome> Outcomes, const PathStyle &Paths,
                   raw_ostream &OS) {
  for (const FixOutcome &R : Outcomes) {
    if (R.isEdited())
      printDiagnostic(R.Where, "note", describeEdit(R), Paths, OS);
    for (const AdviceStep &Done : R.Steps)
      OS << "  " << printable(describeStep(Done)) << '\n';
  }
  for (const FixOutcome &R : Outcomes) {
    if (!R.Obstacle)
      continue;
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

} // namespace padlint
