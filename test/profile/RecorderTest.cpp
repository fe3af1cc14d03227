// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Programs that really run, under each profiler and in each way of ending.

#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;

namespace {

class Recording : public testing::Test {
protected:
  void SetUp() override {
    if (!Box.has("heaptrack") || !Box.has("g++") || !Box.has("jq") ||
        Box.run("echo 'int main() {}' | gcc -xc - -ljemalloc -ltcmalloc").Code)
      GTEST_SKIP() << "needs heaptrack, g++, jq, jemalloc and gperftools";
    Box.output("mkdir tmp");
  }

  /// Builds a program that makes 5,000 nodes of 40 bytes with \p Make, between
  /// \p Before and \p After.
  void build(StringRef Make, StringRef Before = "", StringRef After = "",
             StringRef Flags = "") const {
    Box.write("a.cpp", formatv(R"(#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
struct node {{ char a; node *next; char b; long x, y; };
node *volatile head;
extern "C" void *mallocx(size_t, int);
static inline node *make() {{ return {0}; }
int main() {{
  {1};
  for (int i = 0; i < 5000; ++i) {{
    node *added = make();
    added->next = head;
    head = added;
  }
  {2};
})",
                               Make, Before, After)
                           .str());
    Box.output("g++ -O2 -g a.cpp -o app -Wl,--no-as-needed " + Flags);
  }

  Outcome census(const Twine &Arguments, const Twine &Setup = "") const {
    return Box.run(Setup +
                   " TMPDIR=$PWD/tmp padlint census a.cpp --format=json "
                   "-o out.json " +
                   Arguments);
  }

  std::string query(StringRef Filter) const {
    return Box.output("jq -cj '.census | " + Filter + "' out.json");
  }

  /// The profiler, the allocator, the nodes, and what their order saves.
  std::string counted(const Twine &Arguments) const {
    const Outcome Result = census(Arguments);
    EXPECT_EQ(Result.Code, 0) << Result.Err;
    return query(
        "[.profiler, .allocator, .records[0].count, .records[0].saves]");
  }

  /// Sends \p Signal to a census once its program has made the file `up`.
  Outcome interrupt(StringRef Signal) const {
    return Box.run(
        "TMPDIR=$PWD/tmp env --default-signal padlint census a.cpp --run=./app "
        "& until [ -s up ]; do sleep 0.05; done; kill -" +
        Signal + " $!; wait $!");
  }

  static constexpr StringRef Malloc = "(node *)malloc(sizeof(node))";
  static constexpr StringRef Serve =
      R"(FILE *up = fopen("up", "w"); fprintf(up, "%d", getpid()); fclose(up); pause())";
  Sandbox Box;
};

} // namespace

TEST_F(Recording, ReadsTheAllocatorsOwnProfilesEvenIfTheProgramHasMoved) {
  build("new node");
  Box.output("MALLOC_CONF=prof:true,lg_prof_sample:0,prof_final:true "
             "LD_PRELOAD=libjemalloc.so.2 ./app && mv jeprof.* je.heap && "
             "HEAPPROFILE=tc LD_PRELOAD=libtcmalloc.so.4 ./app");
  EXPECT_EQ(counted("--profile=je.heap"),
            R"(["jemalloc","jemalloc",5000,80000])");
  EXPECT_EQ(query(".records[0].sites[0].line"), "12");
  EXPECT_THAT(census("--profile=tc.0001.heap", "mv app moved;").Err,
              HasSubstr("give it with --binary"));
  EXPECT_EQ(counted("--profile=tc.0001.heap --binary=moved"),
            R"(["gperftools","tcmalloc",5000,80000])");
}

TEST_F(Recording, SeesPastASharedAllocatorsOperatorNew) {
  build("new node", "", "", "-ljemalloc");
  EXPECT_EQ(counted("--run=./app"), R"(["heaptrack","jemalloc",5000,80000])");
  build("new node", "head = (node *)strdup(\"x\")", "", "-ljemalloc");
  EXPECT_EQ(census("--profile=saved.zst", "heaptrack -o saved ./app;").Code, 2);
  EXPECT_EQ(query("[.blind_spots[].code]"), R"(["hidden-new"])");
}

TEST_F(Recording, UsesJemallocsProfilerForItsOwnInterface) {
  build("(node *)mallocx(sizeof(node), 0)", "", "", "-ljemalloc");
  ASSERT_EQ(census("--run=./app").Code, 0);
  // Some 60 of the nodes are sampled.
  EXPECT_EQ(
      query(
          "[.profiler, .estimated, (.records[0].count - 5000 | fabs) < 3500]"),
      R"(["jemalloc",true,true])");
}

TEST_F(Recording, NamesWhatHeaptrackCannotSee) {
  build(Malloc, "head = (node *)memalign(64, 64); if (!fork()) return 0",
        "_exit(0)");
  EXPECT_EQ(census("--run=./app").Code, 0);
  EXPECT_EQ(query("[.blind_spots[].code]"),
            R"(["profile-ends-early","hidden-child","hidden-memalign"])");

  build(Malloc,
        "memset(mmap(0, 64 << 20, 3, MAP_PRIVATE | MAP_ANON, -1, 0), 1, 64 << "
        "20)",
        "usleep(300000)");
  const Outcome Hidden = census("--run=./app");
  EXPECT_EQ(Hidden.Code, 2);
  EXPECT_THAT(Hidden.Err,
              testing::StartsWith("padlint: error: most of the memory"));
}

TEST_F(Recording, CtrlCStopsAServerAndPrintsItsCensus) {
  build(Malloc, "signal(SIGINT, exit)", Serve);
  const Outcome Stopped = interrupt("INT");
  EXPECT_EQ(Stopped.Code, 0);
  EXPECT_THAT(Stopped.Out, HasSubstr("5,000"));
  EXPECT_EQ(Box.output("ls tmp"), "");
}

TEST_F(Recording, SIGTERMEndsTheProgramAndLeavesNothing) {
  build(Malloc, "", Serve);
  EXPECT_EQ(interrupt("TERM").Code, 128 + 15);
  EXPECT_NE(Box.run("kill -0 $(cat up)").Code, 0);
  EXPECT_EQ(Box.output("ls tmp"), "");
}

TEST_F(Recording, TheProgramGetsTheSignalsOfAShell) {
  build(Malloc, "if (signal(SIGPIPE, SIG_DFL) != SIG_DFL || "
                "signal(SIGHUP, SIG_DFL) != SIG_IGN) return 1");
  EXPECT_EQ(census("--run=./app", "trap '' HUP;").Code, 0);
}

TEST_F(Recording, MistakesAreFoundBeforeTheProgramStarts) {
  build(Malloc, R"(fopen("ran", "w"))");
  for (const StringRef Mistake : {"--save-profile=no/folder", "--count=nod=1",
                                  "--what-if=node::z=int", "-p nowhere"})
    EXPECT_EQ(census("--run=./app " + Mistake).Code, 2) << Mistake.str();
  EXPECT_NE(Box.run("ls ran").Code, 0);
  EXPECT_THAT(Box.run("padlint census ./app").Err, HasSubstr("--run"));
}

TEST_F(Recording, AProfileOutlivesItsRun) {
  build(Malloc, "", "return !!getenv(\"FAIL\")");
  const std::string Expected = R"(["heaptrack","glibc",5000,0])";
  EXPECT_EQ(counted("--run=./app --save-profile=saved"), Expected);
  EXPECT_EQ(counted("--profile=saved"), Expected);
  EXPECT_THAT(census("--run=./app", "FAIL=1").Err,
              HasSubstr("--profile=" + Box.path("tmp")));
  EXPECT_EQ(counted("--profile=$(ls tmp/*)"), Expected);
}

} // namespace padlint
