// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/Snippet.h"
#include <gmock/gmock.h>

namespace padlint {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

static uint64_t sizeOn(StringRef Target, StringRef Code,
                       StringRef File = "main.c") {
  const Analysed Result = analyse({Code.str(), File.str(), {Target.str()}});
  EXPECT_EQ(Result["S"].Rules.Reason, "");
  return Result["S"].Rules.Size;
}

TEST(Rules, ScalarsFollowTheTarget) {
  const StringRef Code = "struct S { char c; double d; long l; };";
  EXPECT_EQ(sizeOn("x86_64-linux-gnu", Code), 24U);
  EXPECT_EQ(sizeOn("i386-linux-gnu", Code), 16U);
  EXPECT_EQ(sizeOn("i686-pc-windows-msvc", Code), 24U);
}

TEST(Rules, BitFieldsFollowTheDialect) {
  const StringRef Code = "struct S { char a : 3; int b : 3; };";
  EXPECT_EQ(sizeOn("x86_64-linux-gnu", Code), 4U);
  EXPECT_EQ(sizeOn("x86_64-pc-windows-msvc", Code), 8U);
  EXPECT_EQ(sizeOn("armv7-apple-ios9", Code), 1U);
}

TEST(Rules, AWideBitFieldOnAIXHasNoContainer) {
  EXPECT_EQ(sizeOn("powerpc-ibm-aix", "struct S { char c; int a : 130; };",
                   "main.cpp"),
            24U);
  EXPECT_EQ(sizeOn("powerpc-ibm-aix",
                   "struct S { char c; long long a : 130; };", "main.cpp"),
            32U);
}

TEST(Rules, OnlyItaniumReusesABasesTail) {
  const StringRef Code =
      "struct B { B(); long long l; char c; }; struct S : B { char d; };";
  EXPECT_EQ(sizeOn("x86_64-linux-gnu", Code, "main.cpp"), 16U);
  EXPECT_EQ(sizeOn("x86_64-pc-windows-msvc", Code, "main.cpp"), 24U);
}

TEST(Rules, HiddenPointersAndBasesLeaveNoFalseHole) {
  const Analysed Result = analyse(
      {"struct V { long v; }; struct S : virtual V { long s; };", "main.cpp"});
  EXPECT_EQ(Result.offsetsOf("S"), "(vptr)@0 s@8 V@16");
  EXPECT_EQ(Result["S"].PaddingBits, 0U);
}

/// Lints a record after \p Corrupt has changed what Clang said of it.
static Report lintAgainst(llvm::function_ref<void(ObservedLayout &)> Corrupt) {
  Analysed Result = analyse({"struct S { char a; double d; char b; };"});
  Corrupt(Result.Source.observedBy(Producer::Clang).begin()->second);
  return lint(Result.Source, {}, {}).Results;
}

TEST(Comparison, NamesTheFirstFieldThatDiffers) {
  const Report Results = lintAgainst(
      [](ObservedLayout &Clangs) { Clangs.FieldOffsets = {0, 32, 96}; });
  const Entry &S = Results.Records.front();
  EXPECT_EQ(S.Rules.Outcome, Verdict::Differ);
  EXPECT_EQ(S.Rules.Reason,
            "field 'd' is at bit 64 by our rules and 32 by Clang's");
  EXPECT_EQ(S.Members[1].OffsetBits, 32U);
  EXPECT_FALSE(S.Suggested);
  ASSERT_EQ(Results.Findings.size(), 1U);
  EXPECT_FALSE(Results.Findings.front().failsCheck());
}

TEST(Comparison, ObjectsToSizeAndAlignment) {
  EXPECT_THAT(lintAgainst([](ObservedLayout &Clangs) { Clangs.Size = 256; })
                  .Records.front()
                  .Rules.Reason,
              HasSubstr("size is 24"));
  EXPECT_THAT(lintAgainst([](ObservedLayout &Clangs) { Clangs.Align = 32; })
                  .Records.front()
                  .Rules.Reason,
              HasSubstr("alignment is 8"));
}

TEST(Explanation, GivesTheReasonForEachStep) {
  const Analysed Result =
      analyse({.Code = "struct S { double a; char b; int c; char d; };",
               .Explain = true});
  EXPECT_THAT(Result["S"].Explanation,
              Contains(HasSubstr("needs alignment 4, so 9 moves to 12")));
  EXPECT_THAT(Result.findings(), ElementsAre("'S' is 24 bytes and fits in 16"));
}

TEST(Comparison, HoldsTheRulesAgainstEachProducer) {
  Analysed Result = analyse({"struct S { char a; double d; char b; };"});
  ObservedLayouts &Debug = Result.Source.observedBy(Producer::DebugInfo);
  Debug = Result.Source.observedBy(Producer::Clang);
  Debug.begin()->second.FieldOffsets = {0, 32, 96};
  const Report Results = lint(Result.Source, {}, {}).Results;
  EXPECT_EQ(Results.Records.front().Rules.Reason,
            "field 'd' is at bit 64 by our rules and 32 by DWARF's");
  EXPECT_THAT(Results.Findings.front().Message,
              HasSubstr("disagree with DWARF"));
}

} // namespace padlint
