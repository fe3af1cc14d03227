// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;
using testing::Not;

namespace {
class Plugin : public testing::Test {
protected:
  Plugin() {
    Box.write("shared.h", "struct shared { char a; long l; char b; };\n");
    Box.write("a.c", "#include <shared.h>\n" + std::string(Wasteful) +
                         "struct sample s = {1, 2, 3};\n");
  }

  Outcome compile(StringRef Flags, StringRef Compiler = "clang") const {
    return Box.run(Compiler +
                   " -fplugin=\"$BUILD/lib/padlint-plugin-" PADLINT_LLVM_MAJOR
                   ".so\" -c a.c " +
                   Flags);
  }
  Outcome tidy(StringRef Options, StringRef Program = "clang-tidy") const {
    return Box.run(Program +
                   " -load=\"$BUILD/lib/padlint-tidy-" PADLINT_LLVM_MAJOR
                   ".so\" -checks='-*,padlint-*,bugprone-sizeof-container' "
                   "-header-filter=. " +
                   Options + " a.c -- -I.");
  }

  Sandbox Box;
};
} // namespace

TEST_F(Plugin, WarnsDuringANormalCompile) {
  const Outcome Result =
      compile("-I. -fdiagnostics-parseable-fixits && ls a.o");
  EXPECT_EQ(Result.Code, 0);
  EXPECT_THAT(Result.Err, HasSubstr("a.c:2:8: warning: 'sample' is 24 bytes "
                                    "and fits in 16 [padlint-padding]"));
  EXPECT_THAT(Result.Err, HasSubstr("note: order: a, b, value"));
  EXPECT_THAT(Result.Err, HasSubstr("'shared'"));
  EXPECT_THAT(Result.Err, HasSubstr("fix-it:\"a.c\""));
  EXPECT_THAT(Result.Err, Not(HasSubstr("fix-it:\"./shared.h\"")));
}

TEST_F(Plugin, FollowsTheCompilersPolicy) {
  EXPECT_EQ(compile("-I. -w").Err, "");
  EXPECT_EQ(compile("-I. -Werror").Code, 1);
  EXPECT_THAT(compile("-isystem .").Err, Not(HasSubstr("'shared'")));
  EXPECT_THAT(compile("-isystem . -Wsystem-headers").Err,
              HasSubstr("'shared'"));
}

TEST_F(Plugin, TakesSettingsAndArguments) {
  EXPECT_EQ(compile("-I. -fplugin-arg-padlint-min-saving=9").Err, "");
  EXPECT_THAT(compile("-I. -fplugin-arg-padlint-heap").Err,
              HasSubstr("unknown key 'heap'"));
  Box.write(".padlint.yaml", "keep: [s*]");
  EXPECT_EQ(compile("-I.").Err, "");
}

TEST_F(Plugin, TidyFixesOnlyWhatNoOtherFileSees) {
  EXPECT_THAT(
      tidy("-fix").Out,
      HasSubstr("'shared' is 24 bytes and fits in 16 [padlint-padding]"));
  EXPECT_THAT(Box.read("a.c"), HasSubstr("{1, 3, 2}"));
  EXPECT_THAT(Box.read("shared.h"), HasSubstr("char a; long l;"));
  EXPECT_EQ(
      tidy("-config='{CheckOptions: {padlint-padding.MinSaving: 9}}'").Out, "");
}

TEST_F(Plugin, FixItsMakeTheTextThatFixDoes) {
  const std::string Code = Box.read(PADLINT_SOURCE_DIR "/docs/example.c");
  Box.write("a.c", Code);
  tidy("-fix");
  EXPECT_EQ(Box.read("a.c"), fix(Code));
}

TEST_F(Plugin, NoFixItBreaksAUse) {
  Box.write("a.c", std::string(Wasteful) +
                       "int write(int, void *, int); void f(struct sample *s) "
                       "{ write(1, s, sizeof *s); }");
  EXPECT_THAT(compile("-fdiagnostics-parseable-fixits").Err,
              testing::AllOf(HasSubstr("'sample'"), Not(HasSubstr("fix-it"))));
}

TEST_F(Plugin, AnotherVersionDoesNotPassInSilence) {
  const std::string Other = StringRef(PADLINT_LLVM_MAJOR) == "22" ? "19" : "22";
  if (!Box.has("clang-tidy-" + Other))
    GTEST_SKIP() << "needs Clang " << Other;
  for (const Outcome &Result :
       {compile("-I.", "clang-" + Other), tidy("", "clang-tidy-" + Other)}) {
    EXPECT_NE(Result.Code, 0);
    EXPECT_THAT(Result.Err,
                HasSubstr("this plugin is for Clang " PADLINT_LLVM_MAJOR));
  }
}

} // namespace padlint
