// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Which runs of Clang a file takes. The sizes alone would not show a broken
/// shortcut, since the full parse behind it gives the right ones too.

#include "support/Snippet.h"
#include <gmock/gmock.h>

namespace padlint {

using testing::ElementsAre;

TEST(Strategies, AnErrorIsConfirmedByAFullParse) {
  const Analysed Result =
      analyseBroken({.Code = "unknown x;", .ServesManyFiles = true});
  EXPECT_THAT(Result.Attempts, ElementsAre("hide-code", "thorough"));
  EXPECT_EQ(Result.Source.Problems.begin()->Why.Is, Code::CompileError);
}

TEST(Strategies, ADeepParseIsNotRepeated) {
  EXPECT_THAT(analyseBroken({.Code = "unknown x;", .Deep = true}).Attempts,
              ElementsAre("plain"));
}

TEST(Strategies, AMissingHeaderHasItsCodeThoughAnotherErrorComesFirst) {
  const Analysed Result = analyseBroken({"unknown x;\n#include \"lost.h\""});
  EXPECT_THAT(Result.Attempts,
              ElementsAre("plain", "freestanding", "thorough"));
  EXPECT_EQ(Result.Source.Problems.begin()->Why.Is, Code::MissingHeader);
}

TEST(Passes, UsesAreCollectedOnlyOnRequest) {
  Snippet Input{
      "struct s { char a, b; }; void f(void) { struct s v = {1, 2}; }"};
  EXPECT_TRUE(analyse(Input).Source.Lists.empty());
  Input.Uses = true;
  EXPECT_EQ(analyse(Input).Source.Lists.size(), 1U);
}

} // namespace padlint
