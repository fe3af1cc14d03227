// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A job summary in GitHub Flavored Markdown.

#include "report/Formats.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

std::string escapeMarkdown(StringRef Text) {
  // A code span is the one place where mentions, issue numbers, emoji and links
  // stay text. Its fence must be longer than any run of backticks inside.
  std::string Inner;
  for (const char Byte : printable(Text)) {
    if (Byte == '|')
      Inner += '\\';
    Inner += Byte;
  }
  std::string Fence = "`";
  while (StringRef(Inner).contains(Fence))
    Fence += '`';
  const StringRef Space = Fence.size() > 1 || Inner.empty() ? " " : "";
  return (Fence + Space + Inner + Space + Fence).str();
}

void writeJobSummary(raw_ostream &OS,
                     llvm::function_ref<void(raw_ostream &)> Write) {
  constexpr size_t MostBytes = size_t{1} << 20;
  constexpr StringRef Remark =
      "\nThe rest does not fit in a job summary; `--format=html` has it all.\n";
  std::string Text;
  llvm::raw_string_ostream Buffer(Text);
  Write(Buffer);
  if (Text.size() > MostBytes)
    Text.replace(Text.rfind('\n', MostBytes - Remark.size() - 1) + 1,
                 std::string::npos, Remark);
  OS << Text;
}

static std::string place(const Location &Where) {
  return escapeMarkdown(
      Where.Line ? Where.File + ":" + std::to_string(Where.Line) : Where.File);
}

void writeMarkdown(const Report &Results, raw_ostream &OS) {
  // These leave room in a job summary for what follows the findings.
  constexpr size_t MostRows = 200;
  constexpr size_t LongestNote = 500;
  OS << formatv("## padlint\n\n{0} in {1}.\n",
                countOf(Results.Findings.size(), "finding"),
                countOf(Results.Records.size(), "record"));
  const std::vector<const Finding *> Ranked = rankFindings(Results.Findings);
  if (!Ranked.empty())
    OS << formatv("\n| Where | Finding |{0} Bytes | Heap bytes | Notes |\n| "
                  "--- | --- |{1} ---: | ---: | --- |\n",
                  Results.Counted ? " Real bytes |" : "",
                  Results.Counted ? " ---: |" : "");
  for (const Finding *F : ArrayRef(Ranked).take_front(MostRows)) {
    OS << formatv("| {0} | {1} | ", place(F->Where),
                  escapeMarkdown(F->Message));
    if (Results.Counted)
      OS << (F->RealBytes ? grouped(*F->RealBytes) : "") << " | ";
    OS << formatv("{0} | {1} | ", F->Bytes, describeHeapBytes(*F));
    llvm::ListSeparator Break("<br>");
    for (const std::string &Note : llvm::map_range(F->Notes, spell))
      OS << Break << escapeMarkdown(StringRef(Note).take_front(LongestNote))
         << (Note.size() > LongestNote ? "..." : "");
    OS << " |\n";
  }
  if (Ranked.size() > MostRows)
    OS << formatv("\nAnd {0} more.\n", Ranked.size() - MostRows);

  if (!Results.Errors.empty())
    OS << formatv(
        "\n### Not analysed ({0})\n\n| Where | Why |\n| --- | --- |\n",
        Results.Errors.size());
  for (const Problem &Failure : ArrayRef(Results.Errors).take_front(MostRows))
    OS << formatv("| {0} | {1} |\n", place(Failure.Where),
                  escapeMarkdown(spell(Failure.Why)));
}

} // namespace padlint
