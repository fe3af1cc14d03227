// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Generated programs print the same before and after `padlint fix --narrow`.

#include "generator/Generator.h"
#include "support/Sandbox.h"

namespace padlint {

/// Statements in which `@` and `#` are two fields, and `$` is a number.
static constexpr std::array<StringRef, 10> NumberStores{
    "@ = $;",       "@ = $;",       "@ = argc > $;", "@ = argc ? $ : 1;",
    "@ = #;",       "@ = # & 15;",  "@ += $;",       "@ = !#;",
    "@ = same($);", "@ = argc * $;"};
/// Those that could notice a narrower type.
static constexpr std::array<StringRef, 10> NumberUses{
    "show(@);",         "show(@ - 2);",
    "show(@ - 2 < 0);", "show(~@);",
    "show(-@ / 2);",    "show(@ * 70000LL);",
    "show(@ < # - 1);", "show(sizeof @);",
    "show(*&@);",       "show(argc ? @ : -1);"};

static std::string fillIn(StringRef Pattern, StringRef Field, StringRef Other,
                          Dice &Random) {
  std::string Text = "  ";
  for (const char C : Pattern) {
    if (C == '@' || C == '#')
      Text += C == '@' ? Field : Other;
    else if (C == '$')
      Text += Random.pick({"0", "1", "1", "7", "127", "128", "255", "256", "-1",
                           "-129", "32768", "70000"});
    else
      Text += C;
  }
  return Text + "\n";
}

static std::string writeNarrowable(Dice &Random) {
  std::string Types;
  std::string Body;
  for (unsigned Record = 0; Record < 30; ++Record) {
    Types += formatv("enum e{0} {{ A{0} = {1}, B{0} = {2} };\n"
                     "struct r{0} {{\n  enum e{0} kind;\n",
                     Record, Random.pick({"0", "0", "-1"}),
                     Random.pick({"1", "3", "200", "300"}));
    Body += formatv(
        "  v{0}.kind = argc ? {1}{0} : A{0};\n  show(v{0}.kind{2});\n", Record,
        Random.pick({"A", "B"}), Random.pick({"", "", " - 2", " > -1"}));
    for (unsigned Index = 0; Index < 3; ++Index) {
      Types += formatv("  {0} f{1};\n",
                       Random.pick({"int", "int", "unsigned", "long",
                                    "unsigned long", "short", "bool"}),
                       Index);
      const std::string Field = formatv("v{0}.f{1}", Record, Index);
      const std::string Other = formatv("v{0}.f{1}", Record, Random.below(3));
      for (unsigned Count = 1 + Random.below(2); Count; --Count)
        Body += fillIn(Random.pick(NumberStores), Field, Other, Random) +
                fillIn(Random.pick(NumberUses), Field, Other, Random);
    }
    Types += formatv("};\nstatic struct r{0} v{0};\n", Record);
  }
  return R"(#include <stdbool.h>
#include <stdio.h>
static void show(long long n) { printf("%lld\n", n); }
static int same(int n) { return n; }
)" + Types +
         "int main(int argc, char **argv) {\n" + Body + "}\n";
}

TEST(NarrowProperty, ProgramsPrintTheSame) {
  for (uint64_t Seed = 0; Seed < 8; ++Seed) {
    Dice Random(Seed);
    const std::string Input = Seed % 2 ? "main.cpp" : "main.c";
    const Sandbox Box;
    Box.write(Input, writeNarrowable(Random));
    const std::string BuildAndRun =
        "clang -w -fwrapv " + Input + " -o main && ./main";
    const std::string Expected = Box.output(BuildAndRun);
    const Outcome Fixed = Box.run("padlint fix --narrow " + Input);
    ASSERT_LT(Fixed.Code, 2) << Fixed.Err;
    EXPECT_THAT(Fixed.Out, testing::HasSubstr("narrowed")) << "seed " << Seed;
    EXPECT_EQ(Box.output(BuildAndRun), Expected) << "seed " << Seed;
  }
}

} // namespace padlint
