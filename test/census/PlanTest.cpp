// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The plan and the owners of programs that really run.

#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;

namespace {

class Planning : public testing::Test {
protected:
  void SetUp() override {
    if (!Box.has("heaptrack") || !Box.has("g++") || !Box.has("jq"))
      GTEST_SKIP() << "needs heaptrack, g++ and jq";
  }

  /// Builds \p Code, and writes its census to out.json.
  void count(const Twine &Code, StringRef Options = "") const {
    Box.write("a.cpp", Code.str());
    Box.output("g++ -O1 -g a.cpp -o app && padlint census --run=./app a.cpp "
               "--save-profile=saved --format=json -o out.json " +
               Options);
  }

  std::string query(StringRef Filter) const {
    return Box.output("jq -cj '.census | " + Filter + "' out.json");
  }

  int64_t peak() const { return std::stoll(query(".peak_footprint")); }

  Sandbox Box;
};

} // namespace

static constexpr StringRef Catalogue = R"(#include <list>
#include <map>
#include <string>
#include <vector>
struct Tag { long id; };
struct Book { std::string title; PAGES; std::list<Tag> tags; };
struct Shelf { std::vector<Book *> books; } shelf;
int main() {
  for (int i = 0; i < 4000; ++i) {
    Book *book = new Book;
    shelf.books.push_back(book);
    book->title = std::string(30, 'x');
    for (int page = 0; page < 3; ++page)
      book->pages.insert(book->pages.end(), {page, i});
    book->tags.push_back({i});
  }
})";

TEST_F(Planning, EachBlockHasOneOwner) {
  count("#define PAGES std::map<int, int> pages\n" + Catalogue);
  EXPECT_EQ(query("([.owners[].footprint] | add) == .peak_footprint"), "true");
  EXPECT_EQ(
      query(".owners[0] | [.name, .count, (.children[] | .name, .count, "
            ".footprint, .record)]"),
      R"(["Book",4000,"pages",12000,576000,null,"title",4000,192000,null,)"
      R"("tags",4000,128000,"Tag"])");
}

TEST_F(Planning, AFlatContainerSavesWhatWasPredicted) {
  count("#define PAGES std::map<int, int> pages\n" + Catalogue);
  const int64_t Before = peak();
  const std::string Predicted = query(
      R"(.plan[] | select(.kind == "flat-container" and .fields == ["pages"]).saves)");
  count("#define PAGES std::vector<std::pair<int, int>> pages\n" + Catalogue);
  EXPECT_NEAR(std::stod(Predicted), static_cast<double>(Before - peak()), 64);
}

static constexpr StringRef Cells = R"(#include <cstdlib>
struct cell { char a; cell *next; char b; long x; };
cell *head;
int main() {
  for (int i = 0; i < 10000; ++i) {
    cell *added = (cell *)malloc(sizeof(cell));
    *added = {1, head, 2, i};
    head = added;
  }
  return head->a + head->b + !head->next + !head->x - 3;
})";

TEST_F(Planning, NoByteIsSavedTwice) {
  count(Cells, "--what-if=cell::x=");
  // 32 bytes take 48. In order they are 24, and without x 16, which take 32.
  EXPECT_EQ(
      query("[.plan[] | [.kind, .saves, .together, .proven]]"),
      R"([["reorder",160000,160000,true],["what-if",160000,160000,false],)"
      R"(["pool",160000,320000,false],["allocator",160000,320000,false]])");
}

TEST_F(Planning, EveryFormatOpensWithTheSamePlan) {
  count(Cells);
  for (const StringRef Verb : {"census", "advise"})
    for (const StringRef Format : {"text", "markdown"})
      EXPECT_THAT(
          Box.output("padlint " + Verb + " a.cpp --profile=saved --format=" +
                     Format + " | head -n 8"),
          testing::ContainsRegex("160,000[ |]+160,000[ |`]+reorder: cell"));
}

TEST_F(Planning, AnIdeaThatCostsBytesSaysSo) {
  count(Cells, "--what-if='cell::x=long[5]'");
  EXPECT_EQ(query(".plan[-1] | [.kind, .saves]"), R"(["what-if",-160000])");
}

TEST_F(Planning, ABaseLeavesItsPaddingToItsDerivedClasses) {
  count(
      R"(struct Node { virtual ~Node() {} int line = 0; Node *next = nullptr; };
struct Leaf : Node { void *data = nullptr; int kind = 0; long more = 0; };
Node *head;
int main() {
  for (int i = 0; i < 1000; ++i) { Leaf *added = new Leaf; added->next = head; head = added; }
  Leaf *last = static_cast<Leaf *>(head);
  return last->line + last->kind + last->more + !!last->data + !last->next;
})");
  EXPECT_EQ(query(".plan[0] | [.kind, .record, .saves]"),
            R"(["reorder","Node",16000])");
  EXPECT_THAT(
      query(".plan[0].message"),
      HasSubstr("'Leaf' goes from 48 bytes to 40 with a new order of its own"));
}

TEST_F(Planning, AnAlignedBlockIsPricedAsOne) {
  count("struct alignas(64) line { char c[64]; }; line *volatile last;\n"
        "int main() { for (int i = 0; i < 100; ++i) last = new line; }");
  EXPECT_EQ(query(".records[0].footprint"), "12800");
}

TEST_F(Planning, OnlyBlocksOfAFixedSizeGetAPool) {
  count(R"(#include <cstdlib>
struct Word { char length; char text[]; };
struct Link { Link *next; void *word; } *first;
int main() {
  for (int i = 0; i < 40000; ++i)
    first = new Link{first, std::malloc(sizeof(Word) + 5 + i % 2)};
})");
  EXPECT_EQ(query(R"([.plan[] | select(.kind == "pool").record])"),
            R"(["Link"])");
}

TEST_F(Planning, AFreeListOfRawSlotsIsAPool) {
  count(R"(#include <new>
struct item { char a; long x; char b; };
union slot { slot *next; char raw[sizeof(item)]; };
struct chunk { slot slots[100]; };
slot *next; int left;
__attribute__((noinline)) void *take() {
  if (!left) { next = (new chunk)->slots; left = 100; }
  return next + --left;
}
item *volatile last;
int main() { for (int i = 0; i < 1000; ++i) last = new (take()) item; })",
        "--count=item=1000");
  EXPECT_EQ(query("[.unattributed[] | .serves // empty]"), R"([["item"]])");
  EXPECT_EQ(query(".records[0] | [.saves, .rounding]"), "[8000,0]");
}

} // namespace padlint
