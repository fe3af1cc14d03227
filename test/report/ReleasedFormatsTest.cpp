// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What a release wrote stays readable. Release 15a385d wrote the report, the
/// shards, the baseline and merged.txt in fixtures/format-1, from the sources
/// and settings beside them. Never write those files again.

#include "report/JSON.h"
#include "report/Wording.h"
#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;

namespace {
class Format1 : public testing::Test {
protected:
  Format1() { Box.output("cp -r \"$SOURCE\"/test/fixtures/format-1/. ."); }

  Sandbox Box;
};
} // namespace

TEST_F(Format1, TheReportIsReadWhole) {
  const std::string Stored = Box.read("report.json");
  Expected<StoredReport> Read = parseJSON(Stored);
  ASSERT_TRUE(static_cast<bool>(Read)) << toString(Read.takeError());
  std::string Rewritten;
  llvm::raw_string_ostream OS(Rewritten);
  writeJSON(Read->Results, /*Shard=*/nullptr, OS);
  EXPECT_EQ(Rewritten, Stored);
}

TEST_F(Format1, TheReportComparesWithANewOne) {
  Box.run("sed -i 's/c.WIDTH./c[9]/' a.c; padlint --format=json -o new.json");
  const Outcome Result =
      Box.run("padlint diff --allow-errors report.json new.json");
  EXPECT_EQ(Result.Code, 1);
  EXPECT_THAT(Result.Out, HasSubstr("'c' went from 3 bytes to 9 bytes"));
}

TEST_F(Format1, TheShardsMerge) {
  const Outcome Result =
      Box.run("padlint merge --baseline= shard-1.json shard-2.json");
  EXPECT_EQ(Result.Out, Box.read("merged.txt"));
  EXPECT_THAT(Result.Err, HasSubstr("'Broken' is skipped: unknown type"));
  EXPECT_THAT(
      Box.run("padlint merge --format=json shard-1.json shard-2.json").Out,
      HasSubstr("a static_assert states its size"));
}

TEST_F(Format1, TheSettingsGiveTheSameFindings) {
  EXPECT_EQ(Box.run("padlint --baseline=").Out, Box.read("merged.txt"));
}

TEST_F(Format1, TheBaselineHidesThem) {
  const Outcome Result = Box.run("padlint --allow-errors");
  EXPECT_EQ(Result.Code, 0);
  EXPECT_THAT(Result.Err, HasSubstr("the baseline hides 4 findings"));
}

} // namespace padlint
