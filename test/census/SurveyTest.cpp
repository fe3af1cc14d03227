// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Snippets, joined with profiles that are written out by stack.

#include "census/Survey.h"
#include "report/Wording.h"
#include "support/Snippet.h"

namespace padlint {

using testing::ElementsAre;
using testing::HasSubstr;

namespace {

struct LiveBlocks {
  uint64_t Count;
  uint64_t Size;
  /// Functions and their lines in main.c, innermost first.
  std::vector<std::pair<StringRef, unsigned>> Frames;
};

} // namespace

/// Takes line 1 of each snippet. `item` is 24 bytes, and fits in 16.
static constexpr StringRef Allocators =
    "typedef __SIZE_TYPE__ size_t; void *malloc(size_t), *calloc(size_t, "
    "size_t), *realloc(void *, size_t); "
    "struct item { char a; long b; char c; }; void *sink;\n";

static Report takeCensus(Snippet Input, ArrayRef<LiveBlocks> Peak = {},
                         std::map<std::string, uint64_t> Counts = {}) {
  Input.Storage = true;
  const Analysed Done = analyse(Input);
  Measurements Measured{std::nullopt, std::move(Counts)};
  for (const LiveBlocks &Each : Peak) {
    Profile &Run = Measured.Run ? *Measured.Run : Measured.Run.emplace();
    Run.Stacks.push_back({static_cast<uint32_t>(Run.Traces.size()),
                          {{Each.Count, Each.Count * Each.Size}}});
    Run.Traces.push_back({static_cast<uint32_t>(Run.Frames.size()),
                          static_cast<uint32_t>(Each.Frames.size())});
    for (const auto &[Function, Line] : Each.Frames)
      Run.Frames.push_back({Function, "/snippet/main.c", Line});
  }
  Report Result;
  Expected<std::unique_ptr<Survey>> Taken =
      Survey::take(Done.Source, Done.Linted.Plans, Done.Config, Measured);
  if (Taken)
    (*Taken)->report(Result);
  else
    Result.Errors.push_back(
        {Reason::verbatim(toString(Taken.takeError())), {}});
  return Result;
}

/// "record count saves" for each record that has objects, then "line kind
/// bytes" for what has no type, then the errors.
static std::vector<std::string> rowsOf(const Report &Results) {
  std::vector<std::string> Rows;
  const Census Counted = Results.Counted.value_or(Census());
  for (const Tally &Each : Counted.Records)
    if (Each.Bytes)
      Rows.push_back(formatv("{0} {1} {2}", Each.Name,
                             Each.Count + Each.StaticCount, Each.Saves));
  for (const Unattributed &Each : Counted.Rest)
    Rows.push_back(
        formatv("{0} {1} {2}", Each.Line, nameOf(Each.Kind), Each.Bytes));
  for (const Problem &Each : Results.Errors)
    Rows.push_back(spell(Each.Why));
  return Rows;
}

static std::vector<std::string> countPeak(StringRef Code,
                                          ArrayRef<LiveBlocks> Peak) {
  return rowsOf(takeCensus({(Allocators + Code).str()}, Peak));
}

TEST(Survey, PricesEachRealBlockAgain) {
  constexpr StringRef Code =
      "void one() { sink = malloc(sizeof(struct item)); }\n"
      "void many(int n) { sink = calloc(n, sizeof(struct item)); }";
  EXPECT_THAT(countPeak(Code, {{100, 24, {{"one", 2}}}}),
              ElementsAre("item 100 0"));
  EXPECT_THAT(countPeak(Code, {{1, 2400, {{"many", 3}}}}),
              ElementsAre("item 100 800"));
}

TEST(Survey, FollowsASizeThroughWrappersThatTailCallsHide) {
  EXPECT_THAT(
      countPeak("void *inner(size_t n) { return malloc(n); }\n"
                "void *outer(size_t n) { return inner(n); }\n"
                "void *make() { return outer(4 * sizeof(struct item)); }\n"
                "void run() { sink = make(); }",
                {{10, 96, {{"run", 5}}}}),
      ElementsAre("item 40 320"));
}

TEST(Survey, AWrappersHeaderStaysInThePrice) {
  EXPECT_THAT(
      countPeak(
          "void *tagged(size_t n) { long *p = malloc(n + 8); return p + 1; }\n"
          "void run() { sink = tagged(sizeof(struct item)); }",
          {{10, 32, {{"tagged", 2}, {"run", 3}}}}),
      ElementsAre("item 10 160"));
}

TEST(Survey, NeitherAnAlignmentNorAPrefixTypesABlock) {
  EXPECT_THAT(
      countPeak(
          "union unit { long l; double d; }; struct link { void *next; };\n"
          "void *big(size_t n) { return malloc(sizeof(struct link) + ((n + "
          "sizeof(union unit) - 1) & ~(sizeof(union unit) - 1))); }\n"
          "void run(int n) { sink = big(n * n); }",
          {{1, 8008, {{"big", 3}, {"run", 4}}}}),
      ElementsAre("3 unknown 8008"));
}

TEST(Survey, ACapacityThatALoopDoublesIsNoConstant) {
  EXPECT_THAT(countPeak("void run() { struct item *p = 0; size_t room = 0;\n"
                        "for (;;) { room = room ? 2 * room : 4; p = realloc(p, "
                        "room * sizeof *p); } }",
                        {{1, 64ULL * 24, {{"run", 3}}}}),
              ElementsAre("item 64 512"));
}

TEST(Survey, CountsRecordsInsideRecords) {
  EXPECT_THAT(countPeak("struct pair { struct item both[2]; };\n"
                        "void run() { sink = malloc(sizeof(struct pair)); }",
                        {{10, 48, {{"run", 3}}}}),
              ElementsAre("item 20 160", "pair 10 0"));
}

TEST(Survey, TheAlternativesOfAUnionShareTheirBytes) {
  EXPECT_THAT(countPeak("union either { struct item one, two[2]; };\n"
                        "void run() { sink = malloc(sizeof(union either)); }",
                        {{10, 48, {{"run", 3}}}}),
              ElementsAre("item 20 160", "either 10 0"));
}

TEST(Survey, TrailingDataDecidesWhichBlocksShrink) {
  EXPECT_THAT(
      countPeak("struct word { char a; long b; char c; char text[]; };\n"
                "void run(int n) { sink = malloc(sizeof(struct word) + n); }",
                {{10, 24 + 4, {{"run", 3}}}, {10, 24 + 12, {{"run", 3}}}}),
      ElementsAre("word 20 160"));
}

TEST(Survey, SizeTellsTwoSitesOnALineApartButNeverGuesses) {
  constexpr StringRef Code =
      "struct twin { long x[3]; }; struct wide { long x[5]; };\n"
      "void run() { sink = malloc(sizeof(struct item)); sink = "
      "malloc(sizeof(struct wide)); }\n"
      "void both() { sink = malloc(sizeof(struct item)); sink = "
      "malloc(sizeof(struct twin)); }\n"
      "void bytes(int n) { sink = malloc(n * n); }";
  EXPECT_THAT(countPeak(Code, {{7, 40, {{"run", 3}}},
                               {10, 24, {{"both", 4}}},
                               {1, 24, {{"bytes", 5}}}}),
              ElementsAre("wide 7 0", "4 ambiguous 240", "5 unknown 24"));
}

TEST(Survey, APoolIsNamedAsOne) {
  const Report Results = takeCensus(
      {(Allocators + "char *next; void *take(size_t n) { if (!next) next = "
                     "malloc(4096); return next += n; }\n"
                     "void run() { struct item *p = take(sizeof *p); }")
           .str()},
      {{3, 4096, {{"take", 2}, {"run", 3}}}});
  ASSERT_THAT(rowsOf(Results), ElementsAre("2 pool 12288"));
  EXPECT_THAT(Results.Counted.value_or(Census()).Rest.front().Serves,
              ElementsAre("item"));
}

TEST(Survey, AProfileOfOtherSourcesIsAnError) {
  constexpr StringRef Code =
      "void run() { sink = malloc(sizeof(struct item)); }";
  EXPECT_THAT(
      countPeak(Code, {{1, 40, {{"run", 2}}}}),
      ElementsAre("2 unknown 40",
                  HasSubstr("asks for 24 bytes, and the profile has 40")));
  EXPECT_THAT(countPeak(Code, {{1, 24, {{"run", 9}}}}),
              ElementsAre("9 unknown 24", HasSubstr("other sources")));
  EXPECT_THAT(countPeak(Code, {{1, 24, {{"main", 2}}}}),
              ElementsAre(HasSubstr("other sources")));
}

TEST(Survey, StaticDataNeedsNoProfile) {
  const Report Results = takeCensus({R"(
    struct slot { char used; int key; char flags; };
    struct slot table[500];
    const struct slot defaults[2] = {{1}, {2}};
    struct slot current = {1};
    extern struct slot elsewhere[9];
    struct cursor { int at; };
    int walk(void) { struct cursor c = {0}; return c.at; })",
                                     "main.c",
                                     {"thumbv7em-none-eabi"}});
  ASSERT_THAT(rowsOf(Results), ElementsAre("slot 503 2012"));
  const Census Counted = Results.Counted.value_or(Census());
  EXPECT_EQ(Counted.RAM, 501U * 12);
  EXPECT_EQ(Counted.Flash, 3U * 12);
  EXPECT_THAT(Counted.Records[0].Stored, ElementsAre(Storage::Static));
  EXPECT_THAT(Counted.Records[1].Stored, ElementsAre(Storage::Stack));
}

TEST(Survey, AGivenCountPricesObjectiveCObjects) {
  const Snippet Input{R"(
    __attribute__((objc_root_class)) @interface Root { Class isa; } @end
    @implementation Root @end
    @interface Cell : Root @end
    @implementation Cell { char a; double b; char c; double d; char e; } @end)",
                      "main.m",
                      {"arm64-apple-ios15"}};
  EXPECT_THAT(rowsOf(takeCensus(Input, {}, {{"Cell", 1000}})),
              testing::Contains("Cell 1000 16000"));
  EXPECT_THAT(rowsOf(takeCensus(Input, {}, {{"Cel", 1}})),
              ElementsAre(HasSubstr("did you mean 'Cell'")));
}

} // namespace padlint
