// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;

TEST(Install, TheInstalledCommandDoesTheMainJob) {
  const Sandbox Box;
  Box.output("cmake --install \"$BUILD\" --prefix ../prefix && cd ../prefix && "
             "ls share/man/man1/padlint.1 lib*/padlint/padlint-tidy-* "
             "share/bash-completion/completions/padlint");
  Box.write("a.c", "#include <stddef.h>\n#include <stdint.h>\nstruct s { "
                   "uint8_t c; size_t n; };");
  Box.write("P.m", "#import <Foundation/Foundation.h>\n@interface P : NSObject "
                   "{ CGRect r; }\n@end\n@implementation P\n@end");
  EXPECT_THAT(
      Box.output("../prefix/bin/padlint show --target=arm-none-eabi a.c"),
      HasSubstr("size   8,"));
  EXPECT_THAT(Box.output("../prefix/bin/padlint show P.m"),
              HasSubstr("size   40,"));
  EXPECT_THAT(Box.output("../prefix/bin/padlint --version"),
              HasSubstr("clang version " PADLINT_LLVM_MAJOR));
}

TEST(Install, TheCommandTakesTheBuiltinHeadersBesideIt) {
  const Sandbox Box;
  Box.output("cmake --install \"$BUILD\" --prefix ../prefix && mv ../prefix "
             "../moved && "
             "echo 'typedef char marker[7];' >>\"$(ls "
             "../moved/lib*/padlint/clang/include/stddef.h)\"");
  Box.write("a.c", "#include <stddef.h>\nstruct s { marker m; };");
  EXPECT_THAT(Box.output("../moved/bin/padlint show a.c"),
              HasSubstr("size   7,"));
}

TEST(Install, TheActionAndTheHookRunFromAnArchive) {
  const Sandbox Box;
  Box.output("mkdir -p ../padlint/bin && ln -s \"$BUILD/bin/padlint\" "
             "../padlint/bin && "
             "tar -czf '../an archive.tar.gz' -C .. padlint");
  Box.write("a $b.c", Wasteful);
  const std::string Variables =
      "export PADLINT_ARCHIVE='../an archive.tar.gz' RUNNER_TEMP=.. "
      "PADLINT_HOME=../home GITHUB_PATH=../path; ";
  const Outcome Action = Box.run(
      Variables +
      R"(PADLINT_ARGUMENTS='--min-saving=8 "a $b.c"' "$SOURCE/packaging/action.sh")");
  EXPECT_EQ(Action.Code, 1) << Action.Err;
  EXPECT_THAT(Action.Out, HasSubstr("::warning file=a $b.c,line=1"));
  Box.output("\"$(cat ../path)/padlint\" --version");

  const Outcome Hook = Box.run(
      Variables +
      R"("$SOURCE"/$(sed -n 's/^  entry: //p' "$SOURCE/.pre-commit-hooks.yaml") a*.c)");
  EXPECT_THAT(Hook.Out, HasSubstr("'sample'"));
  const Outcome Damaged = Box.run(
      Variables + R"(echo >"$PADLINT_ARCHIVE"; "$SOURCE/packaging/run.sh")");
  EXPECT_EQ(Damaged.Code, 2);
  EXPECT_THAT(Damaged.Err, HasSubstr("cannot unpack"));
}

TEST(Install, TheCMakeFunctionAddsALintTarget) {
  const Sandbox Box;
  Box.write("CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.25)\nproject(p "
            "C)\nfind_package(padlint REQUIRED)\nadd_library(p "
            "a.c)\npadlint_add_target(lint --min-saving=4)");
  Box.write("a.c", Wasteful);
  Box.output(
      "cmake --install \"$BUILD\" --prefix ../prefix && cmake -B out -G Ninja "
      "-DCMAKE_C_COMPILER=clang -DCMAKE_PREFIX_PATH=\"$PWD/../prefix\"");
  const Outcome Result = Box.run("cmake --build out --target lint");
  EXPECT_NE(Result.Code, 0);
  EXPECT_THAT(Result.Out, HasSubstr("'sample'"));
}

} // namespace padlint
