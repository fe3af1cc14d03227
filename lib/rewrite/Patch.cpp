// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rewrite/Patch.h"

namespace padlint {

static constexpr size_t ContextLines = 3;

namespace {
/// Lines First to End of the original become Added.
struct Block {
  size_t First = 0;
  size_t End = 0;
  std::vector<std::string> Added;
};
} // namespace

/// Each line keeps its line break.
static std::vector<StringRef> linesWithEnds(StringRef Text) {
  std::vector<StringRef> Result;
  for (; !Text.empty(); Text = Text.drop_front(Result.back().size()))
    Result.push_back(Text.take_front(Lines(Text).nextStart(0)));
  return Result;
}

static std::vector<Block>
findBlocks(StringRef Original, ArrayRef<StringRef> Old, ArrayRef<Edit> Edits) {
  const Lines Source(Original);
  auto LineAt = [&](unsigned Position) -> size_t {
    return llvm::partition_point(Old,
                                 [&](StringRef Line) {
                                   return Line.begin() <
                                          Original.begin() + Position;
                                 }) -
           Old.begin();
  };
  std::vector<Block> Blocks;
  while (!Edits.empty()) {
    const unsigned Begin = Source.startOf(Edits.front().Offset);
    unsigned End = Begin + 1;
    size_t Count = 0;
    for (; Count < Edits.size() && (!Count || Edits[Count].Offset < End);
         ++Count)
      End = Source.nextStart(Edits[Count].end());
    const std::string Text =
        applyEdits(Original.slice(Begin, End), Edits.take_front(Count), Begin);
    Edits = Edits.drop_front(Count);

    const std::vector<StringRef> All = linesWithEnds(Text);
    ArrayRef<StringRef> New = All;
    Block Found{LineAt(Begin), LineAt(End), {}};
    for (; !New.empty() && Found.First < Found.End &&
           New.front() == Old[Found.First];
         ++Found.First)
      New = New.drop_front();
    for (; !New.empty() && Found.First < Found.End &&
           New.back() == Old[Found.End - 1];
         --Found.End)
      New = New.drop_back();
    Found.Added.assign(New.begin(), New.end());
    if (!New.empty() || Found.First < Found.End)
      Blocks.push_back(std::move(Found));
  }
  return Blocks;
}

/// Git reads a name in quotes as a C string.
static std::string quote(const Twine &Name) {
  std::string Escaped;
  llvm::raw_string_ostream(Escaped).write_escaped(Name.str());
  return Escaped == Name.str() && !StringRef(Escaped).contains(' ')
             ? Escaped
             : '"' + Escaped + '"';
}

static void writeLine(char Mark, StringRef Line, raw_ostream &OS) {
  OS << Mark << Line
     << (Line.ends_with("\n") ? "" : "\n\\ No newline at end of file\n");
}

void writePatch(StringRef Path, StringRef Original, ArrayRef<Edit> Edits,
                raw_ostream &OS) {
  const std::vector<StringRef> Old = linesWithEnds(Original);
  const std::vector<Block> Blocks = findBlocks(Original, Old, Edits);
  OS << formatv("diff --git {0} {1}\n--- {0}\n+++ {1}\n",
                quote("a/" + Path.ltrim('/')), quote("b/" + Path.ltrim('/')));

  size_t Growth = 0;
  for (ArrayRef<Block> Rest = Blocks; !Rest.empty();) {
    size_t Count = 1;
    while (Count < Rest.size() &&
           Rest[Count].First <= Rest[Count - 1].End + (2 * ContextLines))
      ++Count;
    const ArrayRef<Block> Hunk = Rest.take_front(Count);
    Rest = Rest.drop_front(Count);
    const size_t First =
        Hunk.front().First - std::min(ContextLines, Hunk.front().First);
    const size_t End = std::min(Old.size(), Hunk.back().End + ContextLines);
    size_t NewCount = End - First;
    for (const Block &B : Hunk)
      NewCount += B.Added.size() - (B.End - B.First);
    OS << formatv("@@ -{0},{1} +{2},{3} @@\n", First + 1, End - First,
                  First + 1 + Growth, NewCount);
    Growth += NewCount - (End - First);

    size_t Line = First;
    auto WriteUpTo = [&](char Mark, size_t Limit) {
      for (; Line < Limit; ++Line)
        writeLine(Mark, Old[Line], OS);
    };
    for (const Block &B : Hunk) {
      WriteUpTo(' ', B.First);
      WriteUpTo('-', B.End);
      for (const std::string &Added : B.Added)
        writeLine('+', Added, OS);
    }
    WriteUpTo(' ', End);
  }
}

} // namespace padlint
