// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// One self-contained page. The scripts in page/ draw it from the data put in
/// here.

#include "report/Formats.h"
#include "report/JSONArchive.h"

namespace padlint {

static constexpr StringRef Page =
#include "Page.html.inc"
    ;

static constexpr StringRef Style =
#include "Page.css.inc"
    ;
/// Each uses those before it.
static constexpr std::array<StringRef, 7> Scripts{
#include "Data.js.inc"
    ,
#include "Elements.js.inc"
    ,
#include "Owners.js.inc"
    ,
#include "Overview.js.inc"
    ,
#include "ByteMap.js.inc"
    ,
#include "Record.js.inc"
    ,
#include "Navigation.js.inc"
};

/// Writes JSON for a script element, where "</script" or "<!--" would end the
/// text. The escape means the same to a JSON parser.
template <typename T> static void writeInert(const T &Value, raw_ostream &OS) {
  std::string Text;
  llvm::raw_string_ostream Buffer(Text);
  llvm::json::OStream Out(Buffer);
  JSONWriter(Out).write(Value);
  llvm::ListSeparator Escape("\\u003c");
  for (const StringRef Piece : llvm::split(Text, '<'))
    OS << Escape << Piece;
}

void writeHTML(const Report &Results, raw_ostream &OS) {
  const auto [Head, Rest] = Page.split("<!-- style -->");
  const auto [Body, Tail] = Rest.split("<!-- scripts -->");
  OS << Head << "<style>\n"
     << Style << "</style>" << Body
     << R"(<script type="application/json" id="report">)";
  writeInert(Results, OS);
  OS << "</script>";
  for (const StringRef Script : Scripts)
    OS << "\n<script>\n" << Script << "</script>";
  OS << Tail;
}

} // namespace padlint
