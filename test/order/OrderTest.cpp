// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/Snippet.h"
#include <gmock/gmock.h>

namespace padlint {

static std::string bestOrder(StringRef Code, StringRef File = "main.c") {
  return analyse({Code.str(), File.str()}).orderOf("S");
}

TEST(Order, KeepsTheFirstFieldWhereThatIsFree) {
  EXPECT_EQ(bestOrder("struct S { char a; double d; char b; };"), "a, b, d");
}

TEST(Order, SuggestsNothingForUnavoidablePadding) {
  EXPECT_EQ(bestOrder("struct S { double d; char a; };"), "");
}

TEST(Order, MovesOneFieldOfALongRecord) {
  std::string Code = "struct S { int first;";
  for (int Index = 0; Index < 58; ++Index)
    Code += formatv("long f{0};", Index);
  const Suggestion Better =
      analyse({Code + "int last; };"})["S"].Suggested.value_or(Suggestion());
  EXPECT_EQ(Better.Moves, 1U);
  EXPECT_TRUE(Better.Minimal);
}

TEST(Order, SettlesTenThousandFields) {
  std::string Code = "struct S {";
  for (int Index = 0; Index < 5000; ++Index)
    Code += formatv("char c{0}; long l{0};\n", Index);
  const Suggestion Better =
      analyse({Code + "};"})["S"].Suggested.value_or(Suggestion());
  EXPECT_EQ(Better.Size, 45000U);
  EXPECT_TRUE(Better.Minimal);
}

TEST(Order, ALongRecordKeepsRoomForItsLastHole) {
  auto BestSize = [](int Pairs) {
    std::string Code = "#define HOLED long l; char c; long m;\n"
                       "struct __attribute__((aligned(64))) S {";
    for (int Index = 1; Index <= Pairs; ++Index)
      Code += formatv("int i{0}; long a{0}[{0}];\n", Index);
    // The conditional rules out a sort by alignment.
    Code += "#if 1\nint x; long y;\n#endif\nHOLED };";
    return analyse({Code})["S"].Suggested.value_or(Suggestion()).Size;
  };
  // The fields and the macro's 7 idle bytes, rounded up to 64.
  EXPECT_EQ(BestSize(38), 6144U);
  // Here those 7 bytes take the size past a multiple of 64.
  EXPECT_EQ(BestSize(42), 7488U);
}

TEST(Order, TheHolesAmongAMacrosFieldsCountInTheLowerBound) {
  std::string Code = "#define HOLED long l; char c; long m; char d; long n;\n"
                     "struct S {";
  for (int Index = 1; Index <= 40; ++Index)
    Code += formatv("int i{0}; long a{0}[{0}];\n", Index);
  const Suggestion Better =
      analyse({Code + "HOLED };"})["S"].Suggested.value_or(Suggestion());
  EXPECT_EQ(Better.Size, 6760U);
  EXPECT_TRUE(Better.Minimal);
}

TEST(Order, FillsABasesTail) {
  EXPECT_EQ(
      bestOrder(
          "struct B { B(); long l; int i; }; struct S : B { long a; int b; };",
          "main.cpp"),
      "b, a");
}

TEST(Order, ATrailingArrayStaysLast) {
  EXPECT_EQ(bestOrder("struct S { char a; long l; char rest[1]; };"),
            "l, a, rest");
  EXPECT_EQ(bestOrder("struct S { char a; long l; char b; long rest[]; };"),
            "a, b, l, rest");
}

TEST(Order, AMacrosFieldsMoveTogether) {
  EXPECT_EQ(
      bestOrder("#define PAIR long l; char b;\nstruct S { char a; PAIR };"),
      "l, b, a");
}

TEST(Order, NoFieldEntersOrLeavesAConditional) {
  EXPECT_EQ(
      bestOrder(
          "struct S {\n#if 1\nchar a; long l;\n#endif\nlong m; char b; };"),
      "b, a, l, m");
}

TEST(Order, AKeptFieldStaysInPlace) {
  EXPECT_EQ(
      bestOrder("struct S {\nchar a;\nlong l; // padlint: keep\nchar b;\n};"),
      "");
}

TEST(Order, AMemberFollowsWhatItsInitializerReads) {
  EXPECT_EQ(bestOrder("struct S { char a = 1; long l = a; char b = l; };",
                      "main.cpp"),
            "");
  EXPECT_EQ(
      bestOrder("struct S { char a; long l; char b; S(); }; S::S() : a(1), "
                "l(a), b(l) {}",
                "main.cpp"),
      "");
  EXPECT_EQ(
      bestOrder("struct S { char a; long l; char b; S(int x) : a(x), l(x), "
                "b(x) {} };",
                "main.cpp"),
      "a, b, l");
}

TEST(Order, AMemberFollowsWhatItsTypeNames) {
  EXPECT_EQ(bestOrder("struct S { char a; long l; char b[sizeof(l) / 4]; };",
                      "main.cpp"),
            "l, a, b");
}

TEST(Order, InitializersWithSideEffectsKeepTheirOrder) {
  EXPECT_EQ(
      bestOrder(
          "int f(); struct S { char a = f(); long l = f(); char b = f(); };",
          "main.cpp"),
      "");
}

TEST(Order, ObservableMembersKeepTheirOrder) {
  EXPECT_EQ(bestOrder("template <class T> struct G { ~G(); T t; }; struct S { "
                      "G<char> a; G<long> l; G<char> b; };",
                      "main.cpp"),
            "");
}

TEST(Order, OneOrderServesEveryTarget) {
  const Analysed Result =
      analyse({"struct S { int i; void *p; int j; long long l; };",
               "main.c",
               {"x86_64-linux-gnu", "armv7-linux-gnueabihf"}});
  ASSERT_EQ(Result.Linted.Results.Records.size(), 2U);
  EXPECT_THAT(Result.findings(),
              testing::ElementsAre("'S' is 32 bytes and fits in 24"));
}

} // namespace padlint
