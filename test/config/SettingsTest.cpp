// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "config/Settings.h"
#include "lint/Baseline.h"
#include <gmock/gmock.h>

namespace padlint {

using testing::HasSubstr;

static std::string errorIn(StringRef Text) {
  return toString(parseSettings(Text, "/p/.padlint.yaml").takeError());
}

TEST(Settings, AnUnknownKeyHasALineAndTheNearestName) {
  EXPECT_EQ(errorIn("keep: [a]\nmin-savings: 8"),
            "/p/.padlint.yaml:2:1: unknown key 'min-savings'; did you mean "
            "'min-saving'?");
}

TEST(Settings, BadValuesAreErrors) {
  EXPECT_THAT(errorIn("allocator: jemaloc"),
              HasSubstr("did you mean 'jemalloc'?"));
  EXPECT_THAT(errorIn("min-saving: lots"), HasSubstr("expected a number"));
  EXPECT_THAT(errorIn("targets: [nonsense]"), HasSubstr("unknown target"));
  EXPECT_THAT(errorIn("budgets: {a: {}}"), HasSubstr("a budget needs"));
  EXPECT_THAT(errorIn("keep: [a"), HasSubstr(".padlint.yaml:"));
}

TEST(Settings, AMarkAndCRLFChangeNothing) {
  const Settings Config = llvm::cantFail(
      parseSettings("\xEF\xBB\xBFmin-saving: 4\r\nexclude:\r\n  - gen/\r\n",
                    "/p/.padlint.yaml"));
  EXPECT_EQ(Config.MinSaving, 4U);
  EXPECT_TRUE(Config.Exclude.matchesPath("gen/deep/a.h"));
  EXPECT_FALSE(Config.Exclude.matchesPath("general.h"));
}

static Finding waste(StringRef Name, uint64_t Bytes, unsigned Line = 1) {
  Finding F;
  F.Subject = F.RecordName = Name.str();
  F.Where = {"a.h", Line, 1};
  F.Bytes = Bytes;
  return F;
}

TEST(Baseline, HidesOnlyWhatIsNoWorse) {
  const std::string Text =
      formatBaseline({waste("same", 8), waste("worse", 8), waste("gone", 8)});
  std::vector<Finding> Now{waste("same", 8, 99), waste("worse", 16),
                           waste("new", 8)};
  const BaselineResult Result =
      applyBaseline(llvm::cantFail(parseBaseline(Text)), Now);
  ASSERT_EQ(Now.size(), 2U);
  EXPECT_EQ(Now[0].Subject, "worse");
  EXPECT_EQ(Now[1].Subject, "new");
  ASSERT_EQ(Result.Unused.size(), 1U);
  EXPECT_EQ(Result.Unused.front().Record, "gone");
}

TEST(Baseline, RejectsWhatIsNoBaseline) {
  EXPECT_NE(toString(parseBaseline("hello").takeError()), "");
  EXPECT_NE(toString(parseBaseline(std::string(200000, '[')).takeError()), "");
  EXPECT_NE(
      toString(
          parseBaseline(formatBaseline({}) + "<<<<<<< HEAD\n").takeError()),
      "");
}

} // namespace padlint
