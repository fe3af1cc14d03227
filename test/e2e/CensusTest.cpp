// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The census of programs that really run.

#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;
using testing::Not;

/// Prints how much of glibc's heap it uses.
static constexpr StringRef Hoarder = R"(#include <malloc.h>
#include <stdio.h>
struct node { char kind; struct node *next; char mark; long key; };
struct rare { char kind; long key; char mark; };
struct node *head;
struct rare *only;
int main(void) {
  only = malloc(sizeof *only);
  for (int i = 0; i < 5000; ++i) {
    struct node *next = malloc(sizeof *next);
    next->next = head;
    head = next;
  }
  printf("%zu", mallinfo2().uordblks);
}
)";

namespace {

class CensusRun : public testing::Test {
protected:
  void SetUp() override {
    if (!Box.has("heaptrack") || !Box.has("g++") || !Box.has("jq"))
      GTEST_SKIP() << "needs heaptrack, g++ and jq";
    Box.write("a.c", Hoarder);
    Box.writeDatabase({"gcc -c a.c"});
    Box.output("gcc -O2 -g a.c -o app");
  }

  std::string counts(const Twine &Arguments) const {
    return Box.output("padlint census --format=json " + Arguments +
                      R"sh( | jq -j '.census.records[] |
        select(.count > 0) | "\(.record)=\(.count)@\(.sites[0].member // .sites[0].line) "')sh");
  }

  Sandbox Box;
};

} // namespace

TEST_F(CensusRun, FixSavesWhatWasPredicted) {
  const int Before = std::stoi(Box.output("./app"));
  const std::string Report = Box.output("padlint census --run=./app");
  EXPECT_THAT(Report, testing::ContainsRegex("80,000 +[0-9,]+ +reorder: node"));
  EXPECT_THAT(Report, Not(HasSubstr(std::to_string(Before))));

  EXPECT_THAT(
      Box.run("padlint fix --run=./app --min-saving=1000").Err,
      HasSubstr("fixed 1 record in 1 file, saving 80,000 bytes in all"));
  EXPECT_EQ(Before - std::stoi(Box.output("gcc -O2 -g a.c -o app && ./app")),
            80000);
}

TEST_F(CensusRun, CheckRanksByRealBytes) {
  Box.output("heaptrack -o saved ./app");
  for (const StringRef Format : {"text", "markdown", "html"})
    EXPECT_THAT(Box.run("padlint --profile=saved.zst --format=" + Format).Out,
                testing::ContainsRegex("80,?000"))
        << Format.str();
  EXPECT_THAT(Box.run("padlint --profile=saved.zst --min-saving=9").Err,
              HasSubstr("1 finding"));
}

TEST_F(CensusRun, ReadsDHAT) {
  if (!Box.has("valgrind"))
    GTEST_SKIP() << "needs Valgrind";
  Box.output("valgrind --tool=dhat --dhat-out-file=saved.json ./app");
  EXPECT_EQ(counts("--profile=saved.json"), "node=5000@10 rare=1@8 ");
  Box.output("sed -i 's/  printf/  only = realloc(only, 9 * sizeof *only);&/' "
             "a.c && gcc -g a.c -o app && "
             "valgrind --tool=dhat --dhat-out-file=saved.json ./app");
  EXPECT_EQ(counts("--profile=saved.json"), "node=5000@10 rare=9@8 ");
}

TEST_F(CensusRun, HeaptracksOwnRuntimeIsNotTheProgramsHeap) {
  // The standard output has a buffer of 4,096 bytes.
  EXPECT_EQ(Box.output("padlint census --run=./app --format=json | jq -j "
                       ".census.peak_bytes"),
            std::to_string((5000 * 32) + 24 + 4096));
}

// GCC folds the allocators of `Cell` and `Twin`, which have one size.
TEST_F(CensusRun, NamesTheMemberThatHoldsAContainer) {
  Box.write("b.cpp", R"(#include <map>
#include <memory>
#include <vector>
struct Cell { long x[4]; };
struct Twin { long x[4]; };
struct Leaf { long x[3]; };
struct Part { long x[2]; };
struct Sheet {
  std::vector<Cell> cells;
  std::vector<Twin> twins;
  std::map<int, Leaf> leaves;
} sheet;
std::shared_ptr<Part> part;
int main() {
  for (int i = 0; i < 1000; ++i) {
    sheet.cells.emplace_back();
    if (i < 500)
      sheet.twins.emplace_back();
    sheet.leaves[i];
  }
  part = std::make_shared<Part>();
}
)");
  for (const StringRef Compiler : {"g++", "clang++"}) {
    Box.output(Compiler + " -O2 -g b.cpp -o app");
    EXPECT_EQ(counts("--run=./app b.cpp"),
              "Cell=1024@Sheet::cells Leaf=1000@Sheet::leaves "
              "Twin=512@Sheet::twins Part=1@part ")
        << Compiler.str();
  }
}

TEST_F(CensusRun, BudgetsAndDiffsCatchGrowth) {
  Box.write(".padlint.yaml", "keep: ['*'] # ours\r\n");
  Box.output("padlint census --run=./app --write-budgets --top=1 --format=json "
             "-o old.json");
  EXPECT_EQ(
      Box.read(".padlint.yaml"),
      "keep: ['*'] # ours\r\nbudgets:\r\n  \"node\": {max-footprint: 48}\r\n");
  Box.output("sed -i 's/long key; };/long key[2]; };/' a.c && padlint");

  Box.output("sed -i 's/key.2/key[3/' a.c && gcc -g a.c -o app && "
             "padlint census --run=./app --format=json -o new.json");
  EXPECT_EQ(Box.run("padlint").Code, 1);
  const Outcome Grown = Box.run("padlint diff old.json new.json");
  EXPECT_EQ(Grown.Code, 1);
  EXPECT_THAT(Grown.Out, HasSubstr("'node' takes 240,000 -> 320,000 bytes"));
}

TEST_F(CensusRun, BadRunsNameTheCauseAndTheRemedy) {
  EXPECT_THAT(Box.complaint("padlint census --run=false"),
              HasSubstr("failed with 1"));
  EXPECT_THAT(Box.complaint("padlint census --run=./absent"),
              HasSubstr("is not a program"));
  EXPECT_THAT(Box.complaint("PATH=$BUILD/bin padlint census --run=./app"),
              HasSubstr("install it"));
  EXPECT_THAT(Box.complaint("strip app && padlint census --run=./app"),
              HasSubstr("build it with -g"));
  Box.write(".padlint.yaml", "run: ./app");
  EXPECT_THAT(Box.complaint("padlint census"), HasSubstr("unknown key"));
}

} // namespace padlint
