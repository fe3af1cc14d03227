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

/// Marks the word at \p Where.
static Object diagnostic(const Location &Where, StringRef Text,
                         PositionFinder &Positions, Severity Level,
                         StringRef Message) {
  const unsigned Begin = Positions.offsetOf(Where.Line, Where.Column);
  const StringRef Word = Text.substr(Begin).take_while(
      [](char C) { return llvm::isAlnum(C) || C == '_' || !llvm::isASCII(C); });
  const TextPosition Start = Positions.at(Begin);
  return Object{{"range", toJSON(Start, Positions.at(Begin + Word.size()))},
                {"severity", static_cast<int>(Level)},
                {"source", "padlint"},
                {"message", asUTF8(Message)}};
}

Object diagnosticOf(const Finding &F, StringRef Text,
                    PositionFinder &Positions) {
  Object Result =
      diagnostic(F.Where, Text, Positions,
                 F.failsCheck() ? Warning : Information, spellWithNotes(F));
  Result["code"] = nameOf(F.Broken);
  return Result;
}

Array diagnosticsOf(const Document &Open) {
  Array Result;
  PositionFinder Positions = Open.positions();
  for (const Finding &F : Open.report().Findings)
    if (F.Where.File == Open.name())
      Result.push_back(diagnosticOf(F, Open.Text, Positions));
  // The compiler's own errors are another server's to report.
  for (const Problem &P : Open.report().Errors)
    if (P.Where.File == Open.name() &&
        (!P.Where.Line || P.Why.Is == Code::RecordSkipped))
      Result.push_back(
          diagnostic(P.Where, Open.Text, Positions, Information, spell(P.Why)));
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

std::vector<const Entry *> layoutsAt(const Document &Open, TextPosition Place) {
  const Program &Source = Open.program();
  const unsigned Offset = Open.positions().offsetOf(Place);
  std::set<std::pair<Location, StringRef>> Named;
  for (const Reference &Use : Source.References)
    if (Use.Begin <= Offset && Offset <= Use.End)
      Named.emplace(Source.record(Use.Subject).Where,
                    Source.record(Use.Subject).Name);
  auto IsHere = [&, Name = Open.name()](StringRef File, unsigned Line) {
    return File == Name && Line == Place.Line + 1;
  };
  std::vector<const Entry *> OfWord;
  std::vector<const Entry *> OfLine;
  for (const auto &[Layout, R] : layoutsOf(Open)) {
    if (Named.contains({R->Where, R->Name}))
      OfWord.push_back(Layout);
    if (IsHere(R->Where.File, R->Where.Line) ||
        IsHere(R->Where.File, R->LastLine) ||
        llvm::any_of(R->Fields, [&](const Field &F) {
          return IsHere(R->fileOf(F), F.Source.Line);
        }))
      OfLine.push_back(Layout);
  }
  return OfWord.empty() ? OfLine : OfWord;
}

llvm::json::Value hoverOf(const Document &Open, ArrayRef<const Entry *> Layouts,
                          bool InMarkdown) {
  if (Layouts.empty())
    return nullptr;
  constexpr unsigned MostShown = 4;
  const PathStyle Paths{Open.settings().Root, Open.settings().Root, {}};
  std::string Table;
  llvm::raw_string_ostream OS(Table);
  for (const Entry *Layout : Layouts.take_front(MostShown)) {
    printLayout(*Layout, Paths, OS);
    if (Layout->Advised)
      printAdvice(*Layout, OS << '\n');
  }
  // No line of the table starts with a fence, so none can close this one.
  return Object{
      {"contents",
       Object{{"kind", InMarkdown ? "markdown" : "plaintext"},
              {"value",
               asUTF8(InMarkdown ? "```text\n" + Table + "```" : Table)}}}};
}

Array inlayHintsOf(const Document &Open, unsigned FirstLine,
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
  PositionFinder Positions = Open.positions();
  Array Hints;
  for (const auto &[Line, Parts] : Labels)
    if (Line > FirstLine && Line - 1 <= LastLine)
      Hints.push_back(
          Object{{"position",
                  toJSON(Positions.at(Positions.offsetOf(Line, UINT_MAX)))},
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
