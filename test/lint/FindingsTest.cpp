// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "report/Wording.h"
#include "support/Sandbox.h"
#include "support/Snippet.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace padlint {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

static std::vector<std::string> findingsWith(StringRef Config,
                                             StringRef Code = Wasteful) {
  return analyse({.Code = Code.str(), .Config = Config.str()}).findings();
}

TEST(Findings, GiveTheOrderAndTheHeap) {
  const Analysed Result =
      analyse({std::string(Wasteful) + "struct pair { struct sample s[2]; };"});
  ASSERT_THAT(Result.findings(),
              ElementsAre("'sample' is 24 bytes and fits in 16"));
  EXPECT_THAT(
      llvm::map_to_vector(Result.Linted.Results.Findings.front().Notes, spell),
      ElementsAre("16-byte heap bucket 32 -> 16; glibc 32 -> 32",
                  "order: a, b, value (moves 1 field)",
                  "also shrinks 'pair' 48 -> 32",
                  "saves 8 bytes; 'padlint fix' can try it"));
}

TEST(Findings, ATemplateIsReportedOnce) {
  const Analysed Result =
      analyse({"template <class T> struct Cell { char a; T t; char b; }; "
               "Cell<char> c; Cell<int> i; Cell<double> d;",
               "main.cpp"});
  EXPECT_THAT(Result.findings(),
              ElementsAre("'Cell<double>' is 24 bytes and fits in 16"));
  EXPECT_EQ(Result.orderOf("Cell<char>"), "");
}

TEST(Findings, DeliberateLayoutsHaveAReasonInstead) {
  for (const auto &[Code, Reason] :
       std::initializer_list<std::pair<StringRef, StringRef>>{
           {"struct S { char a; _Alignas(64) int b; };", "cache line"},
           {"struct S { char a; long l; char b; }; "
            "_Static_assert(sizeof(struct S) == 24, \"\");",
            "static_assert"},
           {"struct S { char a; long l; char reserved[3]; };",
            "explicit padding"},
           {"// padlint: keep\nstruct S { char a; long l; char b; };",
            "padlint: keep"}}) {
    const Analysed Result = analyse({Code.str()});
    EXPECT_THAT(Result.findings(), IsEmpty()) << Code.str();
    EXPECT_NE(Result.orderOf("S"), "") << Code.str();
    ASSERT_THAT(Result["S"].Keep, SizeIs(1)) << Code.str();
    EXPECT_THAT(spell(Result["S"].Keep.front().Why), HasSubstr(Reason.str()));
  }
}

TEST(Findings, ThresholdsAndPatternsHideThem) {
  EXPECT_THAT(findingsWith("min-saving: 8"), SizeIs(1));
  EXPECT_THAT(findingsWith("min-saving: 9"), IsEmpty());
  EXPECT_THAT(findingsWith("heap-only: true"), IsEmpty());
  EXPECT_THAT(findingsWith("heap-only: true\nallocator: jemalloc"), SizeIs(1));
  EXPECT_THAT(findingsWith("keep: [sam*]"), IsEmpty());
  EXPECT_THAT(findingsWith("exclude: [main.c]"), IsEmpty());
}

TEST(Findings, NoLintWorksAsInClangTidy) {
  const std::string Record = "struct S { char a; long l; char b; };";
  // The word is split so that clang-tidy does not take it to heart.
  const std::string Word = "// NO" + std::string("LINT");
  EXPECT_THAT(findingsWith("", Record + Word), IsEmpty());
  EXPECT_THAT(findingsWith("", Word + "NEXTLINE(padlint-*)\n" + Record),
              IsEmpty());
  EXPECT_THAT(findingsWith("", Word + "BEGIN\n" + Record + "\n" + Word + "END"),
              IsEmpty());
  EXPECT_THAT(findingsWith("", Record + Word + "(other-check)"), SizeIs(1));
  EXPECT_THAT(findingsWith("", "#define DEFINE " + Record + Word + "\nDEFINE"),
              IsEmpty());
  // An end closes only a begin with the same list.
  EXPECT_THAT(findingsWith("", Word + "BEGIN(padlint-*)\n" + Word +
                                   "END(other-check)\n" + Record + "\n" + Word +
                                   "END(padlint-*)"),
              IsEmpty());
}

TEST(Findings, AnIdleSuppressionIsReportedOnRequest) {
  const StringRef Code = "struct tight { int a; }; // padlint: keep\n\nstruct "
                         "loose { char a; long l; char b; }; // padlint: keep";
  EXPECT_THAT(findingsWith("", Code), IsEmpty());
  EXPECT_THAT(findingsWith("report-unused-suppressions: true", Code),
              ElementsAre("this 'padlint: keep' hides nothing in 'tight'"));
}

TEST(Findings, BudgetsLimitSizesAndBuckets) {
  EXPECT_THAT(findingsWith("budgets: {sample: {size: 24}}"), IsEmpty());
  EXPECT_THAT(findingsWith("budgets: {sample: {size: 32}}"),
              ElementsAre(HasSubstr("32")));
  EXPECT_THAT(findingsWith("budgets: {sample: {max-size: 20}}"),
              Contains(HasSubstr("20")));
  EXPECT_THAT(findingsWith("budgets: {sample: {max-bucket: 16}}"), SizeIs(2));
}

TEST(Findings, BudgetsHoldCacheLines) {
  auto Missed = [](const std::string &Budget) {
    return findingsWith(
        "budgets: {q: {" + Budget + "}}",
        "struct q { long head, lock; char gap[48]; long tail; };");
  };
  EXPECT_THAT(Missed("max-lines: 2, same-line: [head, lock], separate-lines: "
                     "[head, tail]"),
              IsEmpty());
  EXPECT_THAT(Missed("max-lines: 1"), ElementsAre(HasSubstr("2 cache lines")));
  EXPECT_THAT(Missed("same-line: [head, tail]"),
              ElementsAre(HasSubstr("'tail' is not on")));
  EXPECT_THAT(Missed("separate-lines: [head, lock]"),
              ElementsAre(HasSubstr("share a 64-byte")));
  EXPECT_THAT(Missed("same-line: [head, gone]"),
              ElementsAre(HasSubstr("no field 'gone'")));
  EXPECT_THAT(Missed("max-lines: 1, same-line: [head, tail]"),
              testing::SizeIs(2));
}

TEST(Findings, KernelCodeIsPricedWithKmalloc) {
  EXPECT_EQ(analyse({.Code = Wasteful, .Flags = {"-D__KERNEL__"}})["sample"]
                .Heap.Allocator,
            "kmalloc");
}

} // namespace padlint
