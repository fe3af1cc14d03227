// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/Snippet.h"
#include <gmock/gmock.h>

namespace padlint {

/// Why the record S of \p Text is kept. The quick parse and the deep one must
/// agree.
static std::optional<Code> keepOf(const std::string &Text) {
  const Analysed Quick = analyse({.Code = Text, .ServesManyFiles = true});
  EXPECT_EQ(Quick["S"].Keep, analyse({.Code = Text, .Deep = true})["S"].Keep);
  return Quick["S"].Keep.empty()
             ? std::nullopt
             : std::optional(Quick["S"].Keep.front().Why.Is);
}

static const char *const Plain =
    "typedef struct { char a; long l; char b; } S;\n";

TEST(Hardware, AVolatileMember) {
  EXPECT_EQ(keepOf("struct S { char a; volatile long l; char b; };"),
            Code::VolatileMember);
  EXPECT_EQ(
      keepOf(std::string(Plain) + "struct Map { volatile S channels[2]; };"),
      Code::Inside);
  EXPECT_EQ(keepOf("struct S { char a; volatile long *l; char b; };"),
            std::nullopt);
  EXPECT_EQ(keepOf("typedef int sig_atomic_t; struct S { char a; volatile "
                   "sig_atomic_t stop; char b; };"),
            std::nullopt);
}

TEST(Hardware, ASection) {
  EXPECT_EQ(keepOf(std::string(Plain) +
                   "S s __attribute__((section(\"maps\"))) = {1};"),
            Code::InSection);
  EXPECT_EQ(keepOf(std::string(Plain) +
                   "S s __attribute__((section(\".data..read_mostly\")));"),
            std::nullopt);
}

TEST(Hardware, AFixedAddress) {
  for (const std::string Use :
       {"#define BASE (0x40000000UL + 4)\n#define DEVICE ((volatile S *) BASE)",
        "long f(void) { return ((S *)0x40001000u)->l; }",
        "S *all[] = {(S *)0x40001000};"})
    EXPECT_EQ(keepOf(Plain + Use), Code::FixedAddress) << Use;
  EXPECT_EQ(keepOf(std::string(Plain) +
                   "#define NONE ((S *)0)\n#define DELETED ((S *)-1)"),
            std::nullopt);
}

} // namespace padlint
