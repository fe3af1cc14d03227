// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// `check` as a lint step: it is quiet by default, and takes files as they
/// come.

#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;
using testing::Not;

TEST(Everyday, AnotherProjectsCodeFailsNoCheckUnlessItIsNamed) {
  const Sandbox Box;
  Box.write("main.c", "int main(void) { return 0; }");
  Box.write("third_party/lib/a.c", Wasteful);
  Box.writeDatabase({"cc -c main.c", "cc -c third_party/lib/a.c"});
  const Outcome Quiet = Box.run("padlint");
  EXPECT_EQ(Quiet.Code, 0);
  EXPECT_THAT(Quiet.Err, HasSubstr("left out 1 finding"));
  EXPECT_EQ(Box.run("padlint third_party/lib").Code, 1);
}

TEST(Everyday, ASmallerAlternativeOfAUnionIsNoFinding) {
  const Sandbox Box;
  Box.write("a.c", "struct s { union { struct { char a; long l; char b; } "
                   "small; char large[SIZE]; } u; };");
  EXPECT_EQ(Box.run("padlint a.c -- -DSIZE=64").Code, 0);
  EXPECT_EQ(Box.run("padlint a.c -- -DSIZE=8").Code, 1);
}

TEST(Everyday, AnnotationsStartWithTheLargestSaving) {
  const Sandbox Box;
  Box.write("a.c",
            Wasteful +
                std::string(
                    "struct big { char a; long l; char b; long m; char c; };"));
  EXPECT_THAT(Box.run("padlint --format=github a.c").Out,
              testing::ContainsRegex("'big'.*'sample'"));
}

TEST(Everyday, AnUnusedBudgetFailsOnRequest) {
  const Sandbox Box;
  Box.write("a.c", "struct s { int i; };");
  Box.writeDatabase({"cc -c a.c"});
  Box.write(".padlint.yaml", "budgets: {gone: {max-size: 4}}\n");
  EXPECT_EQ(Box.run("padlint").Code, 0);
  EXPECT_NE(
      Box.run("echo 'fail-on-unused-budgets: true' >>.padlint.yaml; padlint")
          .Code,
      0);
}

TEST(Everyday, SettingsMayHaveAliasesAndNulls) {
  const Sandbox Box;
  Box.write("a.c", "struct s { long i; }; struct t { long i; };");
  Box.write("broken.c", "#error no");
  Box.write(".padlint.yaml",
            "exclude:\nkeep: ~\nallow-errors: true\n"
            "budgets:\n  s: &small {max-size: 4}\n  t: *small\n");
  const Outcome Result = Box.run("padlint a.c broken.c");
  EXPECT_EQ(Result.Code, 1);
  EXPECT_THAT(Result.Out, HasSubstr("'t' is 8 bytes"));
}

TEST(Everyday, ADatabaseMayBeFragmentsWithAnEmptyArgument) {
  const Sandbox Box;
  Box.write("a.c", Wasteful);
  Box.output("clang -MJ compile_commands.json -c a.c");
  EXPECT_EQ(Box.sizes(), "sample=24");
  Box.writeDatabase({R"(cc -I "" -fpack-struct=4 -c a.c)"});
  EXPECT_EQ(Box.sizes(), "sample=16");
}

TEST(Everyday, TheOutputsNameChoosesItsFormat) {
  const Sandbox Box;
  Box.write("a.c", Wasteful);
  EXPECT_THAT(Box.output("padlint show a.c -o r.html && cat r.html"),
              HasSubstr("<script"));
  EXPECT_THAT(
      Box.output("padlint show a.c -o r.html --format=text && cat r.html"),
      Not(HasSubstr("<script")));
}

TEST(Everyday, DamageInsideAReportIsNamedWithItsLine) {
  const Sandbox Box;
  Box.write(
      "old.json",
      "{\"schema\": 1, \"records\": [\n{\"name\": \"]\"},\n{\"name\" 1}]}");
  const Outcome Result = Box.run("padlint diff old.json old.json");
  EXPECT_EQ(Result.Code, 2);
  EXPECT_THAT(Result.Err, HasSubstr("starts on line 3 is not valid JSON"));
}

TEST(Everyday, ShardsNeverLoseExposedPadding) {
  const Sandbox Box;
  Box.write("a.c",
            "void put(const void *, unsigned); struct k { char c; int i; };\n"
            "void f(void) { struct k k; k.c = k.i = 1; put(&k, sizeof k); }");
  Box.write("b.c", "#include <unistd.h>\nvoid put(const void *p, unsigned n) { "
                   "write(1, p, n); }");
  Box.writeDatabase({"cc -c a.c", "cc -c b.c"});
  const std::string Run =
      "for i in 1 2; do padlint show $RULE --shard=$i/2 -o $i.json; done; "
      "padlint merge --enable=exposed-padding 1.json 2.json";
  EXPECT_EQ(Box.run(Run).Code, 2);
  EXPECT_THAT(Box.run("RULE=--enable=exposed-padding; " + Run).Out,
              HasSubstr("is written out"));
}

TEST(Everyday, HelpAndVersionAreCommandsToo) {
  const Sandbox Box;
  EXPECT_EQ(Box.output("padlint help fix"), Box.output("padlint fix --help"));
  EXPECT_EQ(Box.output("padlint version"), Box.output("padlint --version"));
}

TEST(Everyday, EveryVerbSaysThatNoRecordMatches) {
  const Sandbox Box;
  Box.write("a.c", Wasteful);
  for (const StringRef Verb :
       {"check", "show", "verify", "fix", "census", "advise"})
    EXPECT_THAT(Box.run("padlint " + Verb + " --record=nope a.c").Err,
                HasSubstr("no record matches"))
        << Verb.str();
}

} // namespace padlint
