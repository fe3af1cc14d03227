// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The output of `padlint diff`.

#include "heap/Heap.h"
#include "report/Formats.h"
#include "report/JSONArchive.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

static std::string arrow(const SizeChange &Figure) {
  return Figure.changed() ? formatv("{0} -> {1}", Figure.Old, Figure.New).str()
                          : std::to_string(Figure.New);
}

static std::string totals(const Changes &Found) {
  const size_t Grew =
      llvm::count_if(Found.Resized, [](const Change &C) { return C.grew(); });
  return formatv("{0} grew, {1} shrank, {2} added, {3} removed",
                 countOf(Grew, "record"), Found.Resized.size() - Grew,
                 Found.Added.size(), Found.Removed.size());
}

static bool hasSeveralTargets(const Changes &Found) {
  return llvm::any_of(Found.Resized, [&](const Change &C) {
    return C.Triple != Found.Resized.front().Triple;
  });
}

static std::string groupedArrow(const SizeChange &Figure) {
  return (Figure.changed() ? grouped(Figure.Old) + " -> " : "") +
         grouped(Figure.New);
}

static std::string describePeak(const CensusChanges &Found) {
  return formatv("the peak and the static RAM take {0} bytes{1}",
                 groupedArrow(Found.Footprint),
                 Found.grew() ? ", over 1% more" : "");
}

static void printCensusChanges(const CensusChanges &Found,
                               const PathStyle &Paths, raw_ostream &OS) {
  for (const TallyChange &C : Found.Records)
    printDiagnostic(C.Where, "remark",
                    formatv("'{0}' takes {1} bytes; its count is {2}", C.Name,
                            groupedArrow(C.Footprint), groupedArrow(C.Count)),
                    Paths, OS);
  printDiagnostic({}, Found.grew() ? "warning" : "remark", describePeak(Found),
                  Paths, OS);
}

static void writeCensusChanges(const CensusChanges &Found, size_t MostRows,
                               raw_ostream &OS) {
  OS << "\n## Census\n\nIn all, " << describePeak(Found) << ".\n";
  if (!Found.Records.empty())
    OS << "\n| Record | Count | Footprint |\n| --- | ---: | ---: |\n";
  for (const TallyChange &C : ArrayRef(Found.Records).take_front(MostRows))
    OS << formatv("| {0} | {1} | {2} |\n", escapeMarkdown(C.Name),
                  groupedArrow(C.Count), groupedArrow(C.Footprint));
  if (Found.Records.size() > MostRows)
    OS << formatv("\nAnd {0} more.\n", Found.Records.size() - MostRows);
}

void printChanges(const Changes &Found, const PathStyle &Paths,
                  raw_ostream &OS) {
  const bool NameTargets = hasSeveralTargets(Found);
  for (const Change &C : Found.Resized) {
    printDiagnostic(C.Where, C.grew() ? "warning" : "remark",
                    formatv("'{0}' {1} from {2} bytes to {3}{4}", C.Name,
                            C.grew() ? "grew" : "shrank", C.Size.Old,
                            C.Size.New, NameTargets ? " on " + C.Triple : ""),
                    Paths, OS);
    std::string Heap = "16-byte heap bucket " + arrow(C.Bucket16);
    if (C.Allocator != nameOf(Allocator::Bucket16))
      Heap += "; " + C.Allocator + " " + arrow(C.Footprint);
    if (C.Bucket16.changed() || C.Footprint.changed())
      printDiagnostic(C.Where, "note", Heap, Paths, OS);
    for (const std::string &Cause : C.Causes)
      printDiagnostic(C.Where, "note", Cause, Paths, OS);
  }
  if (Found.Counted)
    printCensusChanges(*Found.Counted, Paths, OS);
  OS << totals(Found) << '\n';
}

void writeChangesAsJSON(const Changes &Found, raw_ostream &OS) {
  llvm::json::OStream Out(OS, /*IndentSize=*/2);
  Out.object([&] {
    Out.attribute("schema", 1);
    JSONWriter(Out).members(Found);
  });
  OS << '\n';
}

void writeChangesAsMarkdown(const Changes &Found, raw_ostream &OS) {
  // A pull request comment holds 65,536 characters.
  constexpr size_t MostRows = 100;
  constexpr size_t MostCauses = 4;
  OS << "## Record sizes\n\n" << totals(Found) << ".\n";
  if (!Found.Resized.empty())
    OS << "\n| Record | Where | Size | Bucket | Heap | Cause |\n"
          "| --- | --- | ---: | ---: | ---: | --- |\n";
  const bool NameTargets = hasSeveralTargets(Found);
  for (const Change &C : ArrayRef(Found.Resized).take_front(MostRows)) {
    OS << formatv(
        "| {0}{1} | {2} | {3} | {4} | {5} | ", escapeMarkdown(C.Name),
        NameTargets ? "<br>" + escapeMarkdown(C.Triple) : "",
        escapeMarkdown(C.Where.File + ":" + std::to_string(C.Where.Line)),
        arrow(C.Size), arrow(C.Bucket16), arrow(C.Footprint));
    OS << llvm::join(llvm::map_range(ArrayRef(C.Causes).take_front(MostCauses),
                                     escapeMarkdown),
                     "<br>")
       << (C.Causes.size() > MostCauses ? "<br>and more |\n" : " |\n");
  }
  if (Found.Resized.size() > MostRows)
    OS << formatv("\nAnd {0} more.\n", Found.Resized.size() - MostRows);
  if (Found.Counted)
    writeCensusChanges(*Found.Counted, MostRows, OS);
}

} // namespace padlint
