// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "report/Formats.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Unicode.h"

namespace padlint {

std::string PathStyle::spell(const Location &Where) const {
  std::string Text =
      Where.File.empty() ? "padlint" : printable(local(Where.File));
  if (Where.Line)
    Text += ":" + std::to_string(Where.Line);
  if (Where.Column)
    Text += ":" + std::to_string(Where.Column);
  return Text;
}

std::string describeCause(const Cause &Found) {
  const auto &[File, Line, Column] = Found.Where;
  return spell(Found.Why) +
         (Line ? formatv(", at {0}:{1}", File, Line).str() : "");
}

void printDiagnostic(const Location &Where, StringRef Severity,
                     const Twine &Message, const PathStyle &Paths,
                     raw_ostream &OS) {
  OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true)
      << Paths.spell(Where) << ": ";
  OS.changeColor(llvm::StringSwitch<raw_ostream::Colors>(Severity)
                     .Case("error", raw_ostream::RED)
                     .Case("warning", raw_ostream::MAGENTA)
                     .Default(raw_ostream::CYAN),
                 /*Bold=*/true)
      << Severity << ": ";
  OS.resetColor();
  if (Severity != "note")
    OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true);
  OS << printable(Message.str());
  OS.resetColor() << '\n';
}

static unsigned displayWidth(StringRef Text) {
  const int Width = llvm::sys::unicode::columnWidthUTF8(Text);
  return Width < 0 ? Text.size() : Width;
}

static std::string expandTabs(StringRef Text) {
  constexpr unsigned TabStop = 8;
  std::string Result;
  bool AfterTab = false;
  for (const StringRef Piece : llvm::split(Text, '\t')) {
    if (std::exchange(AfterTab, true))
      Result.append(TabStop - (displayWidth(Result) % TabStop), ' ');
    Result += printable(Piece);
  }
  return Result;
}

static void printSnippet(const Finding &F, raw_ostream &OS) {
  if (F.SourceLine.empty())
    return;
  const std::string Gutter = formatv("{0,5}", F.Where.Line);
  OS << Gutter << " | " << expandTabs(F.SourceLine) << '\n';
  OS.indent(Gutter.size()) << " | ";
  OS.indent(displayWidth(
      expandTabs(StringRef(F.SourceLine).take_front(F.Where.Column - 1))));
  OS.changeColor(raw_ostream::GREEN, /*Bold=*/true) << '^';
  OS.resetColor() << '\n';
}

void printDiagnostics(ArrayRef<Finding> Findings, const PathStyle &Paths,
                      raw_ostream &OS) {
  for (const Finding &F : Findings) {
    printDiagnostic(F.Where, "warning",
                    F.Message + " [" + nameOf(F.Broken) + "]", Paths, OS);
    printSnippet(F, OS);
    for (const Reason &Note : F.Notes)
      printDiagnostic(F.Where, "note", spell(Note), Paths, OS);
  }
}

} // namespace padlint
