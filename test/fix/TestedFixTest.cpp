// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// `fix --test`.

#include "fix/Journal.h"
#include "support/Sandbox.h"
#include "llvm/Support/FormatVariadic.h"
#include <gmock/gmock.h>

using testing::AllOf;
using testing::HasSubstr;

namespace padlint {

namespace {
class TestedFix : public testing::Test {
protected:
  TestedFix() {
    for (unsigned Index = 0; Index < 8; ++Index)
      Original +=
          llvm::formatv("struct r{0} {{ char a; long l; char b; };\n", Index);
    Box.write("a.c", Original);
    Box.writeDatabase({"cc -c a.c"});
  }

  /// Runs `fix` with tests that do \p Reaction once `r5` is edited.
  Outcome fixWhere(StringRef Reaction, StringRef Options = "") const {
    Box.write(
        "test.sh",
        ("echo >>runs; grep -q 'r5 { char a; long' a.c || " + Reaction).str());
    return Box.run("padlint fix " + Options + " --test='. ./test.sh'");
  }

  void expectAsItWas() const {
    EXPECT_EQ(Box.read("a.c"), Original);
    EXPECT_FALSE(hasJournal(Box.path()));
  }

  std::string Original;
  Sandbox Box;
};
} // namespace

TEST_F(TestedFix, TestsThatFailFromTheStartJudgeNothing) {
  const Outcome Result = Box.run("padlint fix --test='echo $((6 * 7)); false'");
  EXPECT_EQ(Result.Code, 2);
  EXPECT_THAT(Result.Err,
              AllOf(HasSubstr("42\n"), HasSubstr("before any edit")));
  expectAsItWas();
}

TEST_F(TestedFix, HalvingFindsTheCulprits) {
  const Outcome Result =
      fixWhere("exit 1; grep -q 'r0 { char a; long' a.c", "--format=json");
  EXPECT_EQ(Result.Code, 1);
  EXPECT_EQ(StringRef(Result.Out).count(R"("code":"test-failed")"), 2U);
  EXPECT_EQ(Box.output("grep -n 'a; long' a.c | cut -c1"), "1\n6\n");
  EXPECT_LE(Box.read("runs").size(), 10U);
  EXPECT_FALSE(hasJournal(Box.path()));
}

TEST_F(TestedFix, ARefusalForAnotherReasonKeepsIt) {
  Box.write("a.c", Original + R"(#include <stdbool.h>
#undef bool
#define bool long
struct s { void *p; int n; int on; char c; };
int f(struct s *v, int n) { v->n = n; v->on = n > 1; return !v->on; })");
  EXPECT_THAT(
      Box.run("padlint fix --narrow --test=true --format=json").Out,
      AllOf(HasSubstr("wrong-size"), testing::Not(HasSubstr("test-failed"))));
}

TEST_F(TestedFix, ARunThatHangsIsStopped) {
  EXPECT_THAT(fixWhere("sleep 999", "--record=r5 --format=json").Out,
              HasSubstr(R"("code":"test-hung")"));
  expectAsItWas();
}

TEST_F(TestedFix, APatchIsTestedAndTakenBack) {
  EXPECT_EQ(StringRef(fixWhere("exit 1", "--diff").Out).count("\n+struct"), 7U);
  expectAsItWas();
}

TEST_F(TestedFix, AnInterruptionPutsTheSourcesBack) {
  EXPECT_THAT(fixWhere("{ touch built; kill -INT $PPID; sleep 999; }").Err,
              HasSubstr("interrupted"));
  expectAsItWas();
  Box.output("test a.c -nt built");
}

TEST_F(TestedFix, AfterAKillUntestedEditsAreNeverFinished) {
  fixWhere("kill -KILL $PPID");
  EXPECT_NE(Box.read("a.c"), Original);
  Box.output("padlint fix --undo");
  expectAsItWas();
  fixWhere("kill -KILL $PPID");
  EXPECT_THAT(Box.run("padlint fix --record=none").Err, HasSubstr("took back"));
  expectAsItWas();
}

TEST_F(TestedFix, AChangeDuringTheTestsIsSetAside) {
  EXPECT_THAT(fixWhere("{ echo '// mine' >>a.c; exit 1; }").Err,
              HasSubstr("a.c.padlint-saved"));
  expectAsItWas();
  EXPECT_THAT(Box.read("a.c.padlint-saved"), HasSubstr("// mine"));
}

TEST_F(TestedFix, OneChanceFailureBlamesNoRecord) {
  EXPECT_EQ(fixWhere("test -e failed || { touch failed; exit 1; }").Code, 0);
}

TEST_F(TestedFix, TheCommandNeverComesFromTheSettings) {
  Box.write(".padlint.yaml", "test: touch ran");
  EXPECT_EQ(Box.run("padlint fix; test ! -e ran").Code, 0);
  expectAsItWas();
}

TEST_F(TestedFix, TheNewBuildIsMeasured) {
  if (!Box.has("heaptrack"))
    GTEST_SKIP() << "needs heaptrack";
  Box.write("a.c", R"(#include <stdlib.h>
struct node { char a; struct node *next; char b; long l; char c; };
int main(void) {
  struct node *head = 0;
  for (int i = 0; i < 1000; ++i) {
    struct node *made = malloc(sizeof *made);
    made->next = head;
    head = made;
  }
})");
  EXPECT_THAT(
      Box.run("padlint fix --test='clang -g a.c -o app' --run=./app").Err,
      testing::ContainsRegex(
          "measured a saving of 16,000 bytes .*predicted saving was 16,000"));
}

} // namespace padlint
