// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lsp/Features.h"
#include "report/Formats.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

using llvm::json::Array;
using llvm::json::Object;

namespace {
enum Severity : uint8_t { Warning = 2, Information = 3 };
} // namespace

static Object toJSON(TextPosition Place) {
  return Object{{"line", Place.Line}, {"character", Place.Column}};
}

Object toJSON(TextPosition Begin, TextPosition End) {
  return Object{{"start", toJSON(Begin)}, {"end", toJSON(End)}};
}

static SmallVector<StringRef, 0> linesOf(StringRef Text) {
  SmallVector<StringRef, 0> Lines;
  withoutBOM(Text).split(Lines, '\n');
  return Lines;
}

/// The word at \p Where, which is on the line \p Line.
static Object rangeOfWord(const Location &Where, StringRef Line) {
  const unsigned Row = std::max(Where.Line, 1U) - 1;
  const size_t Before = std::max(Where.Column, 1U) - 1;
  const unsigned Column = lengthInUTF16(Line.take_front(Before));
  const StringRef Word = Line.substr(Before).take_while(
      [](char C) { return llvm::isAlnum(C) || C == '_' || !llvm::isASCII(C); });
  return toJSON({Row, Column}, {Row, Column + lengthInUTF16(Word)});
}

static Object diagnostic(const Location &Where, StringRef Line, Severity Level,
                         StringRef Message) {
  return Object{{"range", rangeOfWord(Where, Line)},
                {"severity", static_cast<int>(Level)},
                {"source", "padlint"},
                {"message", asUTF8(Message)}};
}

Object diagnosticOf(const Finding &F) {
  Object Result =
      diagnostic(F.Where, F.SourceLine, F.failsCheck() ? Warning : Information,
                 spellWithNotes(F));
  if (F.SourceLine.empty()) {
    const TextPosition Start{F.Where.Line - 1, F.WideColumn - 1};
    Result["range"] = toJSON(Start, Start);
  }
  Result["code"] = nameOf(F.Broken);
  return Result;
}

Array diagnosticsOf(const Document &Open, StringRef Text) {
  Array Result;
  for (const Finding &F : Open.report().Findings)
    if (F.Where.File == Open.name())
      Result.push_back(diagnosticOf(F));
  // The compiler's own errors are another server's to report.
  const auto Lines = linesOf(Text);
  for (const Problem &P : Open.report().Errors)
    if (P.Where.File == Open.name() && P.Where.Line <= Lines.size() &&
        (!P.Where.Line || P.Why.Is == Code::RecordSkipped))
      Result.push_back(diagnostic(P.Where,
                                  P.Where.Line ? Lines[P.Where.Line - 1] : "",
                                  Information, spell(P.Why)));
  return Result;
}

/// Each layout of the document with its record.
static std::vector<std::pair<const Entry *, const Record *>>
layoutsOf(const Document &Open) {
  std::map<std::pair<Location, StringRef>, const Record *> Records;
  for (const Record &R : llvm::make_second_range(Open.program().Records))
    if (const Record *&Known = Records[{R.Where, R.Name}];
        !Known || Known->Fields.size() < R.Fields.size())
      Known = &R;
  std::vector<std::pair<const Entry *, const Record *>> Layouts;
  for (const Entry &E : Open.report().Records)
    Layouts.emplace_back(&E, Records.at({E.Where, E.Name}));
  return Layouts;
}

llvm::json::Value hoverAt(const Document &Open, unsigned Line) {
  const std::string Name = Open.name();
  const PathStyle Paths{Open.settings().Root, Open.settings().Root, {}};
  constexpr unsigned MostShown = 4;
  unsigned Count = 0;
  std::string Table;
  llvm::raw_string_ostream OS(Table);
  for (const auto &[Layout, R] : layoutsOf(Open)) {
    auto IsHere = [&](StringRef File, unsigned Number) {
      return File == Name && Number == Line + 1;
    };
    if ((IsHere(R->Where.File, R->Where.Line) ||
         IsHere(R->Where.File, R->LastLine) ||
         llvm::any_of(R->Fields,
                      [&](const Field &F) {
                        return IsHere(R->fileOf(F), F.Source.Line);
                      })) &&
        Count++ < MostShown)
      printLayout(*Layout, Paths, OS);
  }
  if (Table.empty())
    return nullptr;
  // No line of the table starts with a fence, so none can close this one.
  return Object{
      {"contents", Object{{"kind", "markdown"},
                          {"value", "```text\n" + asUTF8(Table) + "```"}}}};
}

Array inlayHintsOf(const Document &Open, StringRef Text, unsigned FirstLine,
                   unsigned LastLine) {
  // By line. Where a record has several layouts, the first speaks for it.
  std::map<unsigned, std::vector<std::string>> Labels;
  std::set<Location> Done;
  for (const auto &[Layout, R] : layoutsOf(Open)) {
    if (!Done.insert(R->Where).second)
      continue;
    if (R->Where.File == Open.name())
      Labels[R->BodyLine].push_back(
          formatv("{0}{1}, bucket {2}", Layout->qualifier(),
                  countOf(Layout->Size, "byte"), Layout->Bucket16));
    for (const Span &Hole : Layout->Holes) {
      const auto Before = llvm::find_if(Layout->Members, [&](const Member &M) {
        return M.endBits() == Hole.OffsetBits;
      });
      for (const Field &F : R->Fields)
        if (Before != Layout->Members.end() && F.Name == Before->Name &&
            R->fileOf(F) == Open.name())
          Labels[F.Source.Line].push_back("+ " + describeBits(Hole.SizeBits) +
                                          " of padding");
    }
  }
  const auto Lines = linesOf(Text);
  Array Hints;
  for (const auto &[Line, Parts] : Labels)
    if (Line > FirstLine && Line - 1 <= LastLine && Line <= Lines.size())
      Hints.push_back(Object{
          {"position",
           toJSON({Line - 1, lengthInUTF16(Lines[Line - 1].rtrim('\r'))})},
          {"label", llvm::join(Parts, "; ")},
          {"paddingLeft", true}});
  return Hints;
}

std::optional<std::string> pathOfURI(StringRef URI) {
  if (!URI.consume_front("file:"))
    return std::nullopt;
  if (URI.consume_front("//"))
    URI = URI.substr(URI.find('/'));
  std::string Path;
  while (!URI.empty()) {
    uint8_t Byte = 0;
    const bool IsEscape = URI.size() > 2 && URI.front() == '%' &&
                          llvm::tryGetHexFromNibbles(URI[1], URI[2], Byte);
    Path += IsEscape ? static_cast<char>(Byte) : URI.front();
    URI = URI.drop_front(IsEscape ? 3 : 1);
  }
  return Path.starts_with('/') ? std::optional(Path) : std::nullopt;
}

} // namespace padlint
