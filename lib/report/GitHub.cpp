// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// GitHub Actions workflow commands, which become annotations.

#include "report/Formats.h"

namespace padlint {

/// Percent-encodes the \p Special characters, as the runner decodes them. It
/// decodes no other, so the remaining control characters are spelled out.
static std::string escape(StringRef Text, StringRef Special) {
  std::string Result;
  for (const char Byte : asUTF8(Text)) {
    if (Special.contains(Byte))
      Result += formatv("%{0:X-2}", static_cast<unsigned>(Byte));
    else
      Result += Byte;
  }
  return printable(Result);
}

static void annotate(StringRef Level, const Location &Where, StringRef Title,
                     StringRef Message, const PathStyle &Paths,
                     raw_ostream &OS) {
  constexpr StringRef InMessage = "%\r\n";
  constexpr StringRef InProperty = "%\r\n:,";
  OS << "::" << Level << ' ';
  if (!Where.File.empty())
    OS << "file=" << escape(Paths.inRepository(Where.File), InProperty) << ',';
  if (Where.Line)
    OS << "line=" << Where.Line << ",col=" << Where.Column << ',';
  OS << "title=" << escape(Title, InProperty)
     << "::" << escape(Message, InMessage) << '\n';
}

void writeGitHub(const Report &Results, const PathStyle &Paths,
                 raw_ostream &OS) {
  // GitHub shows ten warnings of a step. Those that are about more than bytes
  // come first.
  std::vector<const Finding *> Ranked = rankFindings(Results.Findings);
  std::ranges::stable_partition(Ranked, [](const Finding *F) {
    return F->Broken == Rule::Budget || F->Broken == Rule::ExposedPadding;
  });
  for (const Finding &F : llvm::make_pointee_range(Ranked))
    annotate(F.failsCheck() ? "warning" : "notice",
             {F.Where.File, F.Where.Line, F.WideColumn}, nameOf(F.Broken),
             spellWithNotes(F), Paths, OS);
  for (const Problem &Failure : Results.Errors)
    annotate("error", Failure.Where, "padlint", spell(Failure.Why), Paths, OS);
}

} // namespace padlint
