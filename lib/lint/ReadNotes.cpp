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

namespace {

/// Reads NOLINT comments by clang-tidy's rules.
class NoLintReader {
public:
  explicit NoLintReader(std::vector<Marker> &Into) : Into(Into) {}
  void read(StringRef Line, unsigned Number);

private:
  /// Nothing without parentheses, which for pairing is not the same as `(*)`.
  using CheckList = std::optional<std::string>;
  void add(Marker Found, const CheckList &Checks);

  std::vector<Marker> &Into;
  std::vector<std::pair<Marker, CheckList>> Begun;
};

} // namespace

void NoLintReader::add(Marker Found, const CheckList &Checks) {
  Found.Checks = Checks.value_or("*");
  if (!Found.Checks.empty())
    Into.push_back(std::move(Found));
}

void NoLintReader::read(StringRef Line, unsigned Number) {
  constexpr StringRef Word = "NOLINT";
  for (size_t At = Line.find(Word); At != StringRef::npos;
       At = Line.find(Word, At + 1)) {
    StringRef Rest = Line.drop_front(At + Word.size());
    const StringRef Form = Rest.take_while(llvm::isAlpha);
    Rest = Rest.drop_front(Form.size());
    CheckList Checks;
    if (Rest.consume_front("(") && Rest.contains(')'))
      Checks = llvm::join(
          llvm::map_range(llvm::split(Rest.split(')').first, ','),
                          [](StringRef Check) { return Check.trim(); }),
          ",");
    const unsigned Target = Number + (Form == "NEXTLINE");
    const Marker Found{
        Number, static_cast<unsigned>(At + 1), Target, Target, {}};
    if (Form.empty() || Form == "NEXTLINE") {
      add(Found, Checks);
    } else if (Form == "BEGIN") {
      Begun.emplace_back(Found, Checks);
    } else if (Form == "END" && !Begun.empty() &&
               Begun.back().second == Checks) {
      Marker Block = Begun.back().first;
      Begun.pop_back();
      Block.Last = Number;
      Block.EndColumn = Found.Column;
      add(std::move(Block), Checks);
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
  const std::vector<StringRef> Lines = splitLines(Text);
  auto Quote = [&](unsigned Number) {
    if (Number && Number <= Lines.size())
      Notes.Lines[Number] = Lines[Number - 1].str();
  };
  llvm::for_each(Wanted, Quote);

  // This find() skips ahead with memchr, which StringRef's does not.
  const std::string_view Whole = Text;
  if (Whole.find("NOLINT") == std::string_view::npos &&
      Whole.find("padlint:") == std::string_view::npos)
    return Notes;
  NoLintReader NoLints(Notes.Markers);
  for (unsigned Number = 1; Number <= Lines.size(); ++Number) {
    if (std::optional<Marker> Keep = findKeep(Lines, Number))
      Notes.Markers.push_back(std::move(*Keep));
    NoLints.read(Lines[Number - 1], Number);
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
    for (const Location &Macro : R.InMacros)
      Wanted[Macro.File];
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
