// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// No order makes threads share what they did not.

#include "support/Snippet.h"
#include <gmock/gmock.h>

namespace padlint {

static std::string orderOf(const std::string &Fields) {
  return analyse({"struct gap { char none[0]; } "
                  "__attribute__((aligned(64)));\nstruct line { long n; } "
                  "__attribute__((aligned(64)));\nstruct off {};\nstruct S { " +
                  Fields + " };"})
      .orderOf("S");
}

TEST(Sharing, NoFieldCrossesAWall) {
  EXPECT_EQ(
      orderOf(
          "long hot; struct gap g; long warm[8]; struct gap h; long cold[5];"),
      "");
  EXPECT_EQ(orderOf("char a; struct line l; char b;"), "");
  EXPECT_EQ(orderOf("char a; long l; char end[0]; long m; char b;"),
            "l, a, end, b, m");
  EXPECT_THAT(orderOf("char a; long l; struct off o; long m; char b;"),
              testing::StartsWith("a, b"));
}

TEST(Sharing, AtomicsThatWereApartStayApart) {
  const std::string Fields = " int in; long ring[8]; ";
  EXPECT_EQ(orderOf(Fields + "int out;"), "in, out, ring");
  EXPECT_EQ(orderOf("_Atomic" + Fields + "_Atomic int out;"), "");
  EXPECT_EQ(orderOf("_Atomic int in; long l; _Atomic int out;"), "in, out, l");
}

TEST(Sharing, BitFieldsUnderALockStaySeparateLocations) {
  EXPECT_EQ(orderOf("unsigned a : 1; long l; unsigned b : 1;"), "a, b, l");
  EXPECT_EQ(orderOf("unsigned a : 1; _Atomic long lock; unsigned b : 1;"), "");
}

} // namespace padlint
