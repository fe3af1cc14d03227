// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Baselines, diffs and shards, as a CI job uses them.

#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;
using testing::Not;

TEST(Workflow, ABaselineFailsOnlyOnNewWaste) {
  const Sandbox Box;
  Box.write("a.c",
            std::string(Wasteful) + "struct point { long x; char tag; };\n");
  Box.writeDatabase({"cc -c a.c"});
  Box.output("padlint --write-baseline=known.jsonl && padlint show "
             "--format=json -o old.json");
  Box.write(".padlint.yaml", "baseline: known.jsonl");
  Box.output("mkdir sub; cd sub; padlint");

  Box.write("a.c", "\n\n" + std::string(Wasteful) +
                       "struct point { char shown; long x; char tag; };\n");
  const Outcome Worse = Box.run("padlint");
  EXPECT_EQ(Worse.Code, 1);
  EXPECT_THAT(Worse.Out, HasSubstr("'point'"));
  EXPECT_THAT(Worse.Out, Not(HasSubstr("'sample'")));

  const Outcome Grown = Box.run(
      "padlint show --format=json -o new.json; padlint diff old.json new.json");
  EXPECT_EQ(Grown.Code, 1);
  EXPECT_THAT(Grown.Out, HasSubstr("added 'shown'"));
  EXPECT_THAT(Box.output("padlint diff --format=markdown new.json old.json"),
              HasSubstr("point"));

  Box.write("a.c", "");
  EXPECT_THAT(Box.run("padlint").Err,
              HasSubstr("entry for 'sample' in a.c can go"));
}

TEST(Workflow, NothingPassesForWantOfARecord) {
  const Sandbox Box;
  Box.write("a.c", Wasteful);
  Box.writeDatabase({"cc -c a.c"});
  Box.write(".padlint.yaml", "budgets: {renamed: {size: 8}}");
  EXPECT_THAT(Box.run("padlint --format=json -o old.json").Err,
              HasSubstr("no record matches the budget for 'renamed'"));
  EXPECT_THAT(Box.run("padlint --format=json -o new.json --target=wasm32; "
                      "padlint diff old.json new.json")
                  .Err,
              HasSubstr("different targets"));
  Box.write("a.c", "struct sample { nope n; };");
  EXPECT_EQ(Box.run("padlint --format=json -o new.json; padlint diff old.json "
                    "new.json")
                .Code,
            2);
}

TEST(Workflow, MergedShardsEqualOneRun) {
  const Sandbox Box;
  Box.write("classes.h",
            "__attribute__((objc_root_class)) @interface NSObject { Class isa; "
            "} @end\n"
            "@interface Base : NSObject\n@property int a;\n@end\n@interface "
            "Sub : Base\n@property int b;\n@property id c;\n@end\n" +
                std::string(Wasteful));
  Box.write("base.m", "#import \"classes.h\"\n@implementation Base\n@end");
  Box.write("sub.m", "#import \"classes.h\"\n@implementation Sub\n@end");
  Box.writeDatabase({"clang -target arm64-apple-ios -c base.m",
                     "clang -target arm64-apple-ios -c sub.m"});
  Box.output("for i in 1 2; do padlint show --shard=$i/2 --format=json -o "
             "$i.json; done");
  EXPECT_EQ(Box.sizes("--record=Sub"), "Sub=32");
  for (const StringRef Format : {"json", "text"}) {
    const Outcome Merged =
        Box.run("padlint merge 2.json 1.json --format=" + Format);
    EXPECT_EQ(Merged.Code, 1);
    EXPECT_EQ(Merged.Out, Box.run("padlint --format=" + Format).Out);
  }
  Box.output("padlint merge 1.json 2.json --write-baseline=b && padlint merge "
             "1.json 2.json --baseline=b");
  EXPECT_THAT(Box.run("padlint merge 1.json").Err,
              HasSubstr("shard 2/2 is missing"));
  EXPECT_THAT(Box.run("padlint merge 1.json 1.json").Err,
              HasSubstr("given twice"));
}

TEST(Recipe, TheHookStopsACommitWithNewWaste) {
  const Sandbox Box;
  if (!Box.has("git"))
    GTEST_SKIP() << "needs Git";
  Box.write("a b.c", "struct s { int i; };");
  const StringRef Commit =
      "git add . && git -c user.name=t -c user.email=t@example.com commit -m m";
  Box.output(
      "git init -q && cp \"$SOURCE/docs/recipes/pre-commit\" .git/hooks && " +
      Commit);
  Box.write("part.h", "struct part { word w; };");
  Box.write("whole.c", "typedef int word;\n#include \"part.h\"");
  Box.output(Commit);
  Box.write("part.h", "struct part { word w, x; };");
  Box.output(Commit);
  Box.write("a b.c", Wasteful);
  EXPECT_THAT(Box.run(Commit).Err, HasSubstr("'sample'"));
}

TEST(Workflow, ABaselinedBudgetHidesNoOther) {
  const Sandbox Box;
  Box.write(".padlint.yaml",
            "budgets: {q: {max-size: 8, separate-lines: [head, tail]}}");
  Box.write("a.c", "struct q { int head, tail; };");
  Box.output(
      "padlint --write-baseline=known a.c && padlint --baseline=known a.c");
  Box.write("a.c", "struct q { int head, tail, more; };");
  EXPECT_THAT(Box.run("padlint --baseline=known a.c").Out,
              HasSubstr("over its budget of 8"));
}

TEST(Workflow, AnUnqualifiedNameGetsAHint) {
  const Sandbox Box;
  Box.write(".padlint.yaml", "budgets: {q: {max-size: 8}}");
  Box.write("a.cpp", "namespace sim { struct q { int i; }; }");
  Box.writeDatabase({"c++ -c a.cpp"});
  for (const StringRef Command :
       {"check", "census --count=q=1", "show --what-if=q::i=char"})
    EXPECT_THAT(Box.run("padlint " + Command).Err,
                HasSubstr("did you mean 'sim::q'?"));
}

TEST(Workflow, AThresholdDoesNotRetireABaselinesEntry) {
  const Sandbox Box;
  Box.write("a.c", Wasteful);
  Box.output("padlint --write-baseline=known a.c");
  const std::string Check = "padlint --baseline=known --min-saving=9 a.c";
  EXPECT_THAT(Box.run(Check).Err, testing::Not(HasSubstr("can go")));
  Box.output("padlint fix a.c");
  EXPECT_THAT(Box.run(Check).Err, HasSubstr("can go"));
}

TEST(Workflow, FixSaysWhatCouldBeMissed) {
  const Sandbox Box;
  Box.write(".git/HEAD", "");
  Box.write("src/a.c", Wasteful);
  EXPECT_THAT(Box.run("cd src; padlint fix --diff a.c").Err,
              HasSubstr("apply the patch in " + Box.path()));
  EXPECT_THAT(Box.run("padlint fix --record=smaple src").Err,
              HasSubstr("no finding matches --record"));
}

} // namespace padlint
