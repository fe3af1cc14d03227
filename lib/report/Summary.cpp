// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "report/Formats.h"

namespace padlint {

std::vector<const Finding *> rankFindings(ArrayRef<Finding> Findings) {
  const auto Pointers = llvm::make_pointer_range(Findings);
  std::vector<const Finding *> Ranked(Pointers.begin(), Pointers.end());
  llvm::stable_sort(Ranked, [](const Finding *A, const Finding *B) {
    return std::tie(A->HeapBytes, A->Bytes) > std::tie(B->HeapBytes, B->Bytes);
  });
  return Ranked;
}

void printSummary(const Report &Results, const PathStyle &Paths,
                  raw_ostream &OS) {
  std::vector<const Finding *> Ranked = rankFindings(Results.Findings);
  llvm::erase_if(Ranked,
                 [](const Finding *F) { return F->Broken != Rule::Padding; });
  constexpr size_t MostListed = 10;
  if (Ranked.size() > 1) {
    OS << "\n   heap   bytes  saved per object\n";
    for (const Finding *F : ArrayRef(Ranked).take_front(MostListed))
      OS << formatv("{0,7} {1,7}  {2} ({3})\n", F->HeapBytes, F->Bytes,
                    printable(F->RecordName),
                    Paths.spell({F->Where.File, F->Where.Line, 0}));
    if (Ranked.size() > MostListed)
      OS << formatv("{0,17}and {1} more\n", "", Ranked.size() - MostListed);
  }

  uint64_t Bytes = 0;
  uint64_t HeapBytes = 0;
  for (const Finding *F : Ranked) {
    Bytes += F->Bytes;
    HeapBytes += F->HeapBytes;
  }
  OS << formatv("padlint: {0}, {1}", countOf(Results.Records.size(), "record"),
                countOf(Results.Findings.size(), "finding"));
  if (!Ranked.empty())
    OS << formatv("; reordering saves {0}, {1} on the heap",
                  countOf(Bytes, "byte"), HeapBytes);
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
