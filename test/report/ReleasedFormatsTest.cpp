// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What a release wrote stays readable. Release 15a385d wrote the report, the
/// shards, the baseline and merged.txt in fixtures/format-1, from the sources
/// and settings beside them. Release 877f1e0 wrote the output in its own folder
/// likewise. Never write those files again.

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

class Release877f1e0 : public testing::Test {
protected:
  Release877f1e0() {
    Box.output("cp -r \"$SOURCE\"/test/fixtures/release-877f1e0/. .");
  }

  Sandbox Box;
};
} // namespace

/// Whether \p New has all that \p Old has. It may have more keys, and leave out
/// one that is null.
static bool keepsAllOf(const llvm::json::Value &Old,
                       const llvm::json::Value &New) {
  if (Old.getAsArray() && New.getAsArray())
    return std::ranges::equal(*Old.getAsArray(), *New.getAsArray(), keepsAllOf);
  if (!Old.getAsObject() || !New.getAsObject())
    return Old == New;
  return llvm::all_of(*Old.getAsObject(), [&](const auto &Member) {
    const llvm::json::Value *Kept = New.getAsObject()->get(Member.first);
    return Kept ? keepsAllOf(Member.second, *Kept) : Member.second == nullptr;
  });
}

static void expectReadWhole(const std::string &Stored) {
  Expected<StoredReport> Read = parseJSON(Stored);
  ASSERT_TRUE(static_cast<bool>(Read)) << toString(Read.takeError());
  std::string Rewritten;
  llvm::raw_string_ostream OS(Rewritten);
  writeJSON(Read->Results, /*Shard=*/nullptr, OS);
  EXPECT_TRUE(keepsAllOf(cantFail(llvm::json::parse(Stored)),
                         cantFail(llvm::json::parse(Rewritten))))
      << Rewritten;
}

TEST_F(Format1, TheReportIsReadWhole) {
  expectReadWhole(Box.read("report.json"));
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

TEST_F(Release877f1e0, TheCensusAndTheAdviceAreReadWhole) {
  expectReadWhole(Box.read("census.json"));
  expectReadWhole(Box.read("advise.json"));
}

TEST_F(Release877f1e0, TheSettingsGiveTheSameFindings) {
  EXPECT_EQ(Box.run("padlint a.c --").Out, Box.read("check.txt"));
}

TEST_F(Release877f1e0, AnOutcomeStillHasEveryKey) {
  Box.output("padlint fix --narrow --diff --format=json -o new.json a.c --");
  EXPECT_EQ(
      Box.output("jq -sc '[.[] | [paths]] | .[0] - .[1]' fix.json new.json"),
      "[]\n");
}

} // namespace padlint
