// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "report/Formats.h"

namespace padlint {

std::vector<const Finding *> rankFindings(ArrayRef<Finding> Findings) {
  const auto Pointers = llvm::make_pointer_range(Findings);
  std::vector<const Finding *> Ranked(Pointers.begin(), Pointers.end());
  llvm::stable_sort(Ranked, [](const Finding *A, const Finding *B) {
    return std::tuple(A->RealBytes.value_or(UINT64_MAX), A->HeapBytes,
                      A->Bytes) > std::tuple(B->RealBytes.value_or(UINT64_MAX),
                                             B->HeapBytes, B->Bytes);
  });
  return Ranked;
}

std::string describeHeapBytes(const Finding &F) {
  if (F.IsHeapUnknown)
    return "unknown";
  return F.HasTrailingData ? "varies" : std::to_string(F.HeapBytes);
}

static void printRanking(ArrayRef<const Finding *> Ranked,
                         const PathStyle &Paths, raw_ostream &OS) {
  constexpr size_t MostListed = 10;
  const bool IsCounted = Ranked.front()->RealBytes.has_value();
  OS << (IsCounted ? "\nBytes saved:\n         in all per object\n"
                   : "\nBytes saved for each object:\n   heap    size\n");
  for (const Finding *F : Ranked.take_front(MostListed)) {
    if (IsCounted)
      OS << formatv("{0,15} {1,10}", grouped(*F->RealBytes), F->Bytes);
    else
      OS << formatv("{0,7} {1,7}", describeHeapBytes(*F), F->Bytes);
    OS << formatv("  {0} ({1})\n", printable(F->RecordName),
                  Paths.spell({F->Where.File, F->Where.Line, 0}));
  }
  if (Ranked.size() > MostListed)
    OS.indent(IsCounted ? 28 : 17)
        << formatv("and {0} more\n", Ranked.size() - MostListed);
}

void printSummary(const Report &Results, const PathStyle &Paths,
                  raw_ostream &OS) {
  std::vector<const Finding *> Ranked = rankFindings(Results.Findings);
  llvm::erase_if(Ranked,
                 [](const Finding *F) { return F->Broken != Rule::Padding; });
  if (Ranked.size() > 1)
    printRanking(Ranked, Paths, OS);
  OS << formatv("padlint: {0}, {1}", countOf(Results.Records.size(), "record"),
                countOf(Results.Findings.size(), "finding"));
  if (!Results.Errors.empty())
    OS << "; " << countOf(Results.Errors.size(), "error");
  OS << '\n';
}

void printVerdicts(const Report &Results, const PathStyle &Paths,
                   raw_ostream &OS) {
  std::map<Verdict, unsigned> Counts;
  for (const Entry &E : Results.Records) {
    ++Counts[E.Rules.Outcome];
    if (E.Rules.Outcome != Verdict::Agree)
      printDiagnostic(E.Where, "warning",
                      formatv("'{0}' on {1}: {2} [{3}]", E.Name, E.Triple,
                              E.Rules.Reason, nameOf(Rule::RuleMismatch)),
                      Paths, OS);
  }
  OS << formatv("{0}: {1} agree with Clang, {2} differ, {3} unsupported\n",
                countOf(Results.Records.size(), "record"),
                Counts[Verdict::Agree], Counts[Verdict::Differ],
                Counts[Verdict::Unsupported]);
}

} // namespace padlint
