// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lint/ReadNotes.h"
#include "config/Editable.h"
#include "model/Text.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

static bool isCommentOnly(StringRef Line) {
  Line = Line.trim();
  return Line.starts_with("//") || Line.starts_with("* ") || Line == "*/" ||
         (Line.starts_with("/*") && Line.split("*/").second.empty());
}

static std::optional<Marker> findKeep(ArrayRef<StringRef> Lines,
                                      unsigned Number) {
  const StringRef Line = Lines[Number - 1];
  const auto [Before, After] = Line.split("padlint:");
  StringRef Rest = After.ltrim();
  if (!Rest.consume_front("keep") ||
      (!Rest.empty() && llvm::isAlnum(Rest.front())))
    return std::nullopt;
  if (!Before.contains("//") && !Before.contains("/*") && !isCommentOnly(Line))
    return std::nullopt;
  // Alone on its line, the comment is about the code that follows.
  unsigned Target = Number;
  while (Target < Lines.size() && isCommentOnly(Lines[Target - 1]))
    ++Target;
  return Marker{
      Number, static_cast<unsigned>(Before.size() + 1), Target, Target, {}};
}

/// Adds the NOLINT comments of one line. \p Open holds unfinished NOLINTBEGINs.
static void addNoLints(StringRef Line, unsigned Number,
                       std::vector<Marker> &Open,
                       std::vector<Marker> &Markers) {
  constexpr StringRef Word = "NOLINT";
  for (size_t At = Line.find(Word); At != StringRef::npos;
       At = Line.find(Word, At + 1)) {
    StringRef Rest = Line.drop_front(At + Word.size());
    const StringRef Form = Rest.take_while(llvm::isAlpha);
    Rest = Rest.drop_front(Form.size());
    const bool HasList = Rest.consume_front("(") && Rest.contains(')');
    Marker Found{Number, static_cast<unsigned>(At + 1), Number, Number,
                 HasList ? Rest.split(')').first.trim().str() : "*"};
    if (Found.Checks.empty())
      continue;
    if (Form == "NEXTLINE")
      Found.First = Found.Last = Number + 1;
    if (Form.empty() || Form == "NEXTLINE") {
      Markers.push_back(std::move(Found));
    } else if (Form == "BEGIN") {
      Open.push_back(std::move(Found));
    } else if (Form == "END" && !Open.empty() &&
               Open.back().Checks == Found.Checks) {
      Markers.emplace_back(Open.back()).Last = Number;
      Open.pop_back();
    }
  }
}

FileNotes readOrigin(StringRef File, StringRef Text, VendorFinder &Vendors) {
  return {{}, {}, looksGenerated(withoutBOM(Text)), Vendors.whyVendored(File)};
}

static FileNotes readFile(StringRef File, StringRef Text,
                          const std::set<unsigned> &Wanted,
                          VendorFinder &Vendors) {
  FileNotes Notes = readOrigin(File, Text, Vendors);
  Text = withoutBOM(Text);
  SmallVector<StringRef, 0> Lines;
  Text.split(Lines, Text.contains('\n') ? '\n' : '\r');
  auto Quote = [&](unsigned Number) {
    if (Number && Number <= Lines.size())
      Notes.Lines[Number] = Lines[Number - 1].rtrim('\r').str();
  };
  llvm::for_each(Wanted, Quote);

  // This find() skips ahead with memchr, which StringRef's does not.
  const std::string_view Whole = Text;
  if (Whole.find("NOLINT") == std::string_view::npos &&
      Whole.find("padlint:") == std::string_view::npos)
    return Notes;
  std::vector<Marker> Open;
  for (unsigned Number = 1; Number <= Lines.size(); ++Number) {
    if (std::optional<Marker> Keep = findKeep(Lines, Number))
      Notes.Markers.push_back(std::move(*Keep));
    addNoLints(Lines[Number - 1], Number, Open, Notes.Markers);
  }
  for (const Marker &Each : Notes.Markers)
    Quote(Each.Line);
  return Notes;
}

SourceNotes readSourceNotes(const Program &Source, bool SystemHeaders,
                            SourceReader Read, VendorFinder &Vendors) {
  std::map<StringRef, std::set<unsigned>> Wanted;
  for (const Record &R : llvm::make_second_range(Source.Records)) {
    if (!R.isReportable(SystemHeaders))
      continue;
    Wanted[R.Where.File].insert(R.Where.Line);
    for (const Field &F : R.Fields)
      if (F.ObjC && !F.ObjC->File.empty())
        Wanted[F.ObjC->File];
  }
  SourceNotes Notes;
  for (const auto &[File, Lines] : Wanted)
    if (const std::optional<StringRef> Text = Read(File))
      Notes.emplace(File, readFile(File, *Text, Lines, Vendors));
  return Notes;
}

} // namespace padlint
