// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "report/Formats.h"
#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;
using testing::Not;

TEST(Formats, UsersTextStaysText) {
  const Sandbox Box;
  Box.write(
      "a,b%|<b>.cpp",
      "template <class T> struct C { char a; T t; char b; };\nC<long *> c;");
  EXPECT_THAT(Box.run("padlint --format=github *.cpp").Out,
              HasSubstr("::warning file=a%2Cb%25|<b>.cpp,line=1"));
  EXPECT_THAT(Box.run("padlint --format=markdown *.cpp").Out,
              HasSubstr("| `a,b%\\|<b>.cpp:1` |"));
  EXPECT_THAT(Box.run("padlint --format=html *.cpp").Out,
              testing::AllOf(HasSubstr("\\u003cb>"), Not(HasSubstr("<b>"))));
  EXPECT_THAT(Box.run("padlint --format=sarif *.cpp").Out,
              HasSubstr("a%2Cb%25%7C%3Cb%3E.cpp"));
}

TEST(Formats, WordsFollowTheTargetsByteOrder) {
  const Sandbox Box;
  Box.write("a.c", "struct S { char a; int b; };");
  EXPECT_THAT(Box.output("padlint show --words --target=x86_64-linux-gnu a.c"),
              HasSubstr("BBBBBBBB......AA"));
  EXPECT_THAT(Box.output("padlint show --words --target=s390x-linux-gnu a.c"),
              HasSubstr("AA......BBBBBBBB"));
}

TEST(Formats, AControlCharacterCannotStartAGitHubCommand) {
  const Sandbox Box;
  Box.write("a\n::stop.c", Wasteful);
  EXPECT_THAT(
      Box.run("padlint --format=github *.c").Out,
      testing::AllOf(HasSubstr("file=a%0A"), Not(HasSubstr("\n::stop"))));
}

TEST(Formats, GitLabGetsItsRequiredKeysAndAStableFingerprint) {
  const Sandbox Box;
  if (!Box.has("jq"))
    GTEST_SKIP() << "needs jq";
  auto Query = [&](const std::string &Filter) {
    return Box.output("padlint --format=gitlab a.c | jq -c '.[] | " + Filter +
                      "'");
  };
  Box.write("a.c", Wasteful);
  const std::string Fingerprint = Query(".fingerprint");
  Box.write("a.c", std::string("\n") + Wasteful);
  EXPECT_EQ(Query(".fingerprint"), Fingerprint);
  EXPECT_EQ(
      Query("[.check_name, .severity, .location, .description[:8]]"),
      R"(["padlint-padding","minor",{"lines":{"begin":2},"path":"a.c"},"'sample'"])"
      "\n");
}

TEST(Show, FindsTypedefsNestedFieldsAndContainers) {
  const Sandbox Box;
  Box.write("a.c", "typedef struct in { char first; int second; } alias;\n"
                   "struct out { long l; alias part; };");
  EXPECT_EQ(Box.sizes("--record=alias a.c"), "in=8");
  EXPECT_THAT(Box.output("padlint show --record=out a.c"),
              Not(HasSubstr("second")));
  EXPECT_THAT(Box.output("padlint show --record=out --expand a.c"),
              testing::ContainsRegex("12 +4 .*second"));
  EXPECT_THAT(Box.output("padlint show --record=in --containers a.c"),
              testing::ContainsRegex("out.*part"));
}

TEST(SARIF, ALineHashIgnoresBlanksAndLineEnds) {
  const Sandbox Box;
  auto HashOf = [&](const std::string &Code) {
    Box.write("a.c", Code);
    return Box.output(
        R"(padlint --format=sarif a.c | grep -o 'primaryLocationLineHash": *"[^"]*')");
  };
  const std::string Hash = HashOf("struct s { char a; long l; char b; };\n");
  EXPECT_EQ(HashOf("\r\n\tstruct s {char a; long l; char b;};\r\n"), Hash);
  EXPECT_NE(HashOf("struct s { char a; long l; char c; };\n"), Hash);
}

TEST(SARIF, FollowsTheSchema) {
  const Sandbox Box;
  if (Box.run("[ -f \"$BUILD/sarif-schema.json\" ] && /usr/bin/python3 -c "
              "'import jsonschema'")
          .Code)
    GTEST_SKIP()
        << "needs the schema and the validator that ./dev test sets up";
  Box.write("a.c", "/* \xC3\xA9\xF0\x9F\x99\x82 */ " + std::string(Wasteful) +
                       "struct sample s = {1, 2, 3};\n");
  EXPECT_EQ(Box.run("padlint --format=sarif -o out.sarif a.c absent.c").Code,
            2);
  const std::string Log = Box.read("out.sarif");
  EXPECT_THAT(Log, testing::ContainsRegex("\"startColumn\": ?18"));
  EXPECT_THAT(Log, HasSubstr("artifactChanges"));

  const StringRef Validate = "/usr/bin/python3 -m jsonschema -i out.sarif "
                             "\"$BUILD/sarif-schema.json\"";
  Box.output(Validate);
  EXPECT_NE(
      Box.run("sed -i s/startLine/firstLine/ out.sarif && " + Validate).Code,
      0);
}

TEST(Formats, AJobSummaryIsCutAtALineToFitGitHub) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  writeJobSummary(OS, [](raw_ostream &Summary) {
    for (int Line = 0; Line < 200'000; ++Line)
      Summary << "- a line\n";
  });
  EXPECT_LE(Text.size(), 1U << 20);
  EXPECT_THAT(Text, testing::HasSubstr("- a line\n\nThe rest does not fit"));
}

} // namespace padlint
