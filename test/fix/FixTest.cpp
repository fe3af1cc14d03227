// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/Journal.h"
#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;

namespace {
class Fix : public testing::Test {
protected:
  Fix() {
    Box.write("my sample.h", Wasteful);
    Box.write("a.c", "#include \"my sample.h\"\nint main(void) {}\n");
    Box.write("b.c",
              "#include \"my sample.h\"\r\nstruct sample s = {1, 2, 3};");
    Box.writeDatabase({"cc -c a.c", "cc -c b.c"});
  }

  Sandbox Box;
};
} // namespace

TEST_F(Fix, MendsEveryFileThoughOneIsNamed) {
  const Outcome Result = Box.run("padlint fix a.c");
  EXPECT_EQ(Result.Code, 0);
  EXPECT_THAT(Result.Err, HasSubstr("fixed 1 record in 2 files; refused 0"));
  EXPECT_THAT(Result.Err, HasSubstr("change the ABI"));
  EXPECT_THAT(Box.read("b.c"), HasSubstr("{1, 3, 2}"));
  EXPECT_EQ(Box.output("padlint fix --diff"), "");
}

TEST_F(Fix, ThePatchIsWhatWouldBeWritten) {
  if (!Box.has("git"))
    GTEST_SKIP() << "needs Git";
  Box.output("padlint fix --diff >../patch; cp -r . ../patched");
  EXPECT_EQ(Box.read("my sample.h"), Wasteful);
  Box.output("padlint fix && cd ../patched && git apply ../patch && diff -r . "
             "../work");
}

TEST_F(Fix, KeepsModesAndLinks) {
  Box.output("mv b.c real.c; ln -s real.c b.c; chmod 751 real.c; padlint fix");
  EXPECT_EQ(
      Box.output("readlink b.c; stat -c %a real.c; grep -c '1, 3, 2' real.c"),
      "real.c\n751\n1\n");
}

TEST_F(Fix, RefusesWhenAUserFailsToParse) {
  Box.write("b.c", "#include \"my sample.h\"\nsyntax error");
  const Outcome Result = Box.run("padlint fix --allow-errors");
  EXPECT_EQ(Result.Code, 1);
  EXPECT_THAT(Result.Out, HasSubstr("failed to parse"));
  EXPECT_EQ(Box.read("my sample.h"), Wasteful);
}

TEST_F(Fix, RefusesWhenAMissingHeaderMayLeadToTheRecord) {
  Box.write("b.c", "#include \"lost.h\"");
  EXPECT_THAT(Box.run("padlint fix").Out, HasSubstr("was not found"));
}

TEST_F(Fix, TwoCopiesOfADefinitionChangeTogetherOrNotAtAll) {
  Box.write("my sample.h", "");
  Box.write("a.c", Wasteful);
  Box.write("b.c", std::string(Wasteful) +
                       "int write(int, void *, int); void "
                       "f(struct sample *s) { write(1, s, 24); }");
  EXPECT_THAT(Box.run("padlint fix").Out,
              HasSubstr("another file defines it too"));
  EXPECT_EQ(Box.read("a.c"), Wasteful);
  Box.write("b.c", Wasteful);
  Box.output("padlint fix && cmp a.c b.c");
}

TEST_F(Fix, RefusesToEditWhatABuildGenerated) {
  Box.write("a.c", "#include \"my sample.h\"\n#include <table.h>");
  Box.write("out/table.h", "struct sample s = {1, 2, 3};");
  Box.write(
      "out/compile_commands.json",
      R"([{"directory": ".", "file": "../a.c", "command": "cc -I. -c ../a.c"}])");
  EXPECT_THAT(Box.run("padlint fix -p out").Out,
              HasSubstr("in the build folder"));
  EXPECT_EQ(Box.read("my sample.h"), Wasteful);
}

TEST_F(Fix, RefusesToEditWhatGitIgnores) {
  Box.output("git init -q; echo /b.c >.gitignore");
  EXPECT_THAT(Box.run("padlint fix --format=json").Out,
              HasSubstr(R"("code":"ignored-by-git")"));
  Box.output("git add -f b.c; padlint fix");
}

TEST_F(Fix, RefusesAnEditThatAddsAWarningUnderTheProjectsFlags) {
  Box.write("c.c", std::string(Wasteful) +
                       "unsigned char c = 275 - sizeof(struct sample);");
  const std::string Command =
      "padlint fix --allow=unproven --diff --format=json c.c -- ";
  EXPECT_THAT(Box.run(Command).Out, HasSubstr(R"("code":"new-warning")"));
  Box.output(Command + "-Wno-constant-conversion");
}

TEST_F(Fix, ARefusalShowsEachStep) {
  Box.write("c.c", std::string(Wasteful) +
                       "long write(int, const void *, unsigned long);\n"
                       "void save(void *p) { write(1, p, 24); }\n"
                       "void f(struct sample *s) { save(s); }\n");
  EXPECT_EQ(Box.run("padlint fix c.c --").Out,
            "c.c:1:8: warning: refused 'sample': 'write' depends on its bytes\n"
            "c.c:8:33: note: its address loses its type here\n"
            "c.c:8:28: note: it is passed to 'save'\n"
            "c.c:7:22: note: because of this\n");
}

TEST_F(Fix, TheSummaryGivesTheSettingsThatSettleAnAssumption) {
  Box.write(
      "c.c",
      std::string(Wasteful) +
          "void put(int, void *), *get(int);\n"
          "int f(struct sample *s) { put(1, s); s = get(1); return s->a; }");
  const std::string Summary = Box.run("padlint fix c.c --").Err;
  const StringRef Lines = StringRef(Summary).split(".padlint.yaml:\n").second;
  EXPECT_THAT(Lines.str(), HasSubstr("put: holds"));
  Box.write(".padlint.yaml", Lines.split("--allow").first);
  Box.output("padlint fix c.c --");
}

TEST_F(Fix, RefusesAPublicHeader) {
  Box.write(".padlint.yaml", "public-abi: ['*.h']");
  EXPECT_THAT(Box.run("padlint fix").Out, HasSubstr("public ABI"));
  EXPECT_THAT(Box.run("padlint check").Out, HasSubstr("cannot apply it"));
}

TEST_F(Fix, WithoutADatabaseNoticesAHeadersOtherUser) {
  EXPECT_THAT(Box.run("padlint fix a.c --").Out, HasSubstr("not named"));
  Box.output("padlint fix a.c b.c --");
}

TEST_F(Fix, SARIFOffersOnlyWhatFixWouldApply) {
  Box.write("part.c", "struct part { char a; long l; char b; };\n");
  EXPECT_THAT(Box.run("padlint check --format=sarif part.c --").Out,
              HasSubstr("deletedRegion"));
  Box.write("whole.c", "#include \"part.c\"\nstruct part p = {1, 2, 3};\n");
  EXPECT_THAT(Box.run("padlint check --format=sarif part.c --").Out,
              AllOf(HasSubstr("'part'"), Not(HasSubstr("deletedRegion"))));
}

TEST_F(Fix, WritesNothingIfAFileChangedSinceItWasRead) {
  Box.write("x", "old");
  Box.write("y", "changed");
  EXPECT_THAT(toString(commitChanges({{"x", {"old", {{"x", 0, 3, "new"}}}},
                                      {"y", {"old", {{"y", 0, 3, "new"}}}}},
                                     Box.path())),
              HasSubstr("'y' changed"));
  EXPECT_EQ(Box.read("x"), "old");
  EXPECT_FALSE(hasJournal(Box.path()));
}

/// Leaves a fix as one that is killed between its two files would.
static void interrupt(const Sandbox &Box) {
  Box.write("x", "old");
  Box.write("y", "old");
  EXPECT_EQ(toString(prepareChanges({{"x", {"old", {{"x", 0, 3, "new"}}}},
                                     {"y", {"old", {{"y", 0, 3, "new"}}}}},
                                    Box.path())),
            "");
  Box.output("mv x.padlint-draft x");
}

TEST_F(Fix, AnInterruptedRunCanBeUndone) {
  interrupt(Box);
  Box.output("padlint fix --undo");
  EXPECT_EQ(Box.output("cat x y; ls -a | grep padlint || true"), "oldold");
}

TEST_F(Fix, AnInterruptedRunCanBeFinished) {
  interrupt(Box);
  EXPECT_THAT(Box.run("padlint fix").Err,
              HasSubstr("finished the interrupted fix"));
  EXPECT_EQ(Box.output("cat x y; ls -a | grep padlint || true"), "newnew");
}

TEST_F(Fix, CheckReportsAnInterruptedRun) {
  interrupt(Box);
  EXPECT_THAT(Box.run("padlint").Err,
              HasSubstr("warning: an earlier fix was interrupted"));
}

TEST_F(Fix, WritesNothingUnlessEveryFileCanBeWritten) {
  // No draft can be named after this one.
  const std::string Long(250, 'y');
  Box.write("x", "old");
  Box.output("printf old >" + Long);
  EXPECT_THAT(toString(commitChanges({{"x", {"old", {{"x", 0, 3, "new"}}}},
                                      {Long, {"old", {{Long, 0, 3, "new"}}}}},
                                     Box.path())),
              HasSubstr("no file was written"));
  EXPECT_EQ(Box.output("cat x; ls -a | grep padlint || true"), "old");
}

TEST_F(Fix, NoticesAChangeInAFileThatItDoesNotEdit) {
  Settings Config;
  Config.Root = Box.path();
  const JobList Jobs = llvm::cantFail(findJobs(
      {Config.Root, "", {}, std::nullopt}, Config, /*WholeDatabase=*/true));
  const FixResult Result = llvm::cantFail(fixProject(Jobs, Config, {}, {}));
  EXPECT_FALSE(Result.Changes.contains("a.c"));
  EXPECT_EQ(toString(checkInputs(Result, Config.Root)), "");
  Box.output("echo 'struct sample late = {1, 2, 3};' >>a.c");
  EXPECT_THAT(toString(checkInputs(Result, Config.Root)),
              HasSubstr("'a.c' changed"));
}

TEST_F(Fix, KeepsOwners) {
  if (Box.run("chown 1234:1235 b.c").Code)
    GTEST_SKIP() << "needs root";
  EXPECT_EQ(Box.output("padlint fix >/dev/null; stat -c %u:%g b.c"),
            "1234:1235\n");
}

TEST_F(Fix, RefusesOnlyTheRecordsAtFaultInABatch) {
  std::string Text;
  for (unsigned Index = 0; Index < 8; ++Index)
    Text += formatv("struct r{0} {{ char a; long l; char b; };\n", Index);
  for (const unsigned Index : {2, 7})
    Text += formatv("typedef char big{0}[sizeof(struct r{0}) > 20 ? 1 : -1];\n",
                    Index);
  Box.write("c.c", Text);
  const std::string Printed =
      Box.run("padlint fix --allow=unproven c.c --").Out;
  EXPECT_EQ(StringRef(Printed).count("reordered"), 6U);
  for (const std::string Name : {"r2", "r7"})
    EXPECT_THAT(Printed, HasSubstr("refused '" + Name +
                                   "': the edited code does not compile"));
}

TEST_F(Fix, ListsEachOutcomeWithItsCodeInJSON) {
  Box.write("c.c", "#define S struct made { char a; long l; char b; };\nS");
  const Outcome Result =
      Box.run("padlint fix --diff --format=json a.c b.c c.c --");
  EXPECT_EQ(Result.Code, 1);
  EXPECT_THAT(Result.Out,
              HasSubstr(R"("outcome":"fixed","old_size":24,"new_size":16)"));
  EXPECT_THAT(Result.Out,
              testing::ContainsRegex(
                  R"("made".*"outcome":"refused".*"code":"in-macro")"));
  EXPECT_EQ(Box.read("my sample.h"), Wasteful);
}

} // namespace padlint
