// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;

/// The size of a record that tells the targets and the flags apart.
static std::string sizeUnder(const Sandbox &Box, const std::string &Command) {
  Box.write("a.c", "#include <stddef.h>\n#ifndef N\n#define N 1\n#endif\nenum "
                   "e { E };\nstruct s { char c[N]; enum e e; long l; };");
  Box.writeDatabase({Command + " a.c"});
  return Box.sizes();
}

TEST(Database, TheCompilersNameGivesTheTarget) {
  const Sandbox Box;
  EXPECT_EQ(sizeUnder(Box, "x86_64-linux-gnu-gcc-12 -c"), "s=16");
  EXPECT_EQ(
      sizeUnder(Box, "ccache /opt/bin/arm-none-eabi-gcc -mcpu=cortex-m4 -c"),
      "s=8");
  EXPECT_EQ(sizeUnder(Box, "arm-none-eabi-gcc -fno-short-enums -c"), "s=12");
  EXPECT_EQ(sizeUnder(Box, "emcc -sUSE_SDL=2 -c"), "s=12");
  EXPECT_EQ(
      sizeUnder(
          Box,
          "C:\\VC\\cl.exe /nologo /Zp1 /DN=2 /Yupch.h /Fpx.pch /Foa.obj /c"),
      "s=10");
}

TEST(Database, AnUnknownCrossCompilerNeverGetsTheHostsSizes) {
  const Sandbox Box;
  EXPECT_EQ(sizeUnder(Box, "iccarm --cpu=Cortex-M4"),
            sizeUnder(Box, "arm-none-eabi-gcc -c"));
  Box.writeDatabase({"rx-elf-gcc -c a.c"});
  const Outcome Unknown = Box.run("padlint");
  EXPECT_EQ(Unknown.Code, 2);
  EXPECT_THAT(Unknown.Err, HasSubstr("give --target"));
  EXPECT_LT(Box.run("padlint --target=armv7-none-eabi").Code, 2);
  for (const std::string Native :
       {"gcc-12", "/usr/bin/c++", "clang++-22", "cc"}) {
    sizeUnder(Box, Native);
    EXPECT_THAT(Box.run("padlint").Err, testing::Not(HasSubstr("warning")));
  }
}

TEST(Database, GCCsFlagsAreDroppedUnlessTheyChangeLayout) {
  const Sandbox Box;
  EXPECT_EQ(
      sizeUnder(
          Box, "x86_64-linux-gnu-gcc -fconserve-stack -Werror -Wlogical-op "
               "-mindirect-branch=thunk -fpack-struct=1 -Wp,-MMD,a.d,-DN=2 -c"),
      "s=14");
  sizeUnder(Box,
            "x86_64-linux-gnu-gcc -fsso-struct=big-endian -march=future -c");
  EXPECT_THAT(
      Box.run("padlint").Err,
      testing::AllOf(HasSubstr("warning: dropped '-fsso-struct=big-endian'"),
                     HasSubstr("unknown target CPU")));
}

TEST(Database, FlagsForThePreprocessorCount) {
  const Sandbox Box;
  Box.write("n.h", "#define N 5\n");
  Box.write("a.c", "struct s { char c[N + M]; };");
  Box.writeDatabase({"gcc -Wp,-MD,a.d,-include,n.h -Wp,-D,M=2 -c a.c"});
  EXPECT_EQ(Box.sizes(), "s=7");
}

TEST(Database, AMissingResponseFileIsNoLinkerPath) {
  const Sandbox Box;
  Box.write("a.c", "struct s { char c; };");
  Box.writeDatabase({"cc -rpath @loader_path/lib -c a.c"});
  EXPECT_EQ(Box.sizes(), "s=1");
  Box.writeDatabase({"cc @include_paths.rsp -c a.c"});
  EXPECT_THAT(Box.run("padlint").Err,
              HasSubstr("'include_paths.rsp' does not exist"));
}

TEST(Database, NothingThatItNamesIsRunLoadedOrWritten) {
  const Sandbox Box;
  Box.write("cc", "#!/bin/sh\ntouch ran");
  Box.output("chmod +x cc");
  sizeUnder(
      Box, "./cc -fplugin=./absent.so -Xclang -load -Xclang ./absent.so -MD "
           "-MF a.d -MJ a.json -save-temps -ftime-trace "
           "--serialize-diagnostics a.dia -Xclang -dependency-file -Xclang b.d "
           "-Xclang -MT -Xclang b -fmodules -fmodules-cache-path=m -o a.o -c");
  EXPECT_EQ(Box.output("ls"), "a.c\ncc\ncompile_commands.json\n");
}

TEST(Database, ResponseFilesNest) {
  const Sandbox Box;
  Box.write("outer.rsp", "@inner.rsp -m32");
  Box.write("inner.rsp", "-DN=21");
  // Without the inner file it is 12, without -m32 40, and without both 16.
  EXPECT_EQ(sizeUnder(Box, "x86_64-linux-gnu-gcc @outer.rsp -c"), "s=32");
  Box.output("rm inner.rsp");
  EXPECT_THAT(Box.run("padlint").Err, HasSubstr("inner.rsp"));
}

TEST(Database, XcodesTwoArchitecturesGiveTwoLayouts) {
  const Sandbox Box;
  EXPECT_EQ(
      sizeUnder(
          Box,
          "clang -arch arm64 -arch armv7 -miphoneos-version-min=9.0 -isysroot "
          "/absent.sdk -gmodules -fmodules -index-store-path i -c"),
      "s=16 s=12");
}

TEST(Database, AFileListedTwiceIsParsedTwiceAndAssemblyNever) {
  const Sandbox Box;
  Box.write("a.c", "struct s { char c[N]; };");
  Box.writeDatabase({"cc -DN=1 -c a.c", "cc -DN=2 -c a.c",
                     "cc -DN=2 -O2 -c a.c", "cc -c start.S"});
  EXPECT_THAT(Box.sizes(), testing::AnyOf("s=1 s=2", "s=2 s=1"));
}

TEST(Database, OnlyLayoutsThatDifferAreCounted) {
  const Sandbox Box;
  Box.write("a.c", "struct in { T NAME; };\n"
                   "struct s { char a; struct in i; char b; };");
  const std::string First = "cc -DT=int -DNAME=x -c a.c";
  Box.writeDatabase({First, "cc -DT=int -DNAME=y -c a.c"});
  EXPECT_THAT(Box.run("padlint").Out, testing::Not(HasSubstr("layouts")));
  Box.writeDatabase({First, "cc -DT=short -DNAME=x -c a.c"});
  EXPECT_THAT(Box.run("padlint").Out, HasSubstr("2 of its 2 layouts"));
}

TEST(Database, OtherFormsServeToo) {
  const Sandbox Box;
  Box.write("a.c", "struct s { char c[N]; };");
  Box.output("clang -DN=3 -gen-cdb-fragment-path fragments -c a.c");
  EXPECT_EQ(Box.sizes("-p fragments"), "s=3");
  Box.write("compile_flags.txt", "\xEF\xBB\xBF-DN=4\r\n");
  EXPECT_EQ(Box.sizes(), "s=4");
}

TEST(Database, AHeaderBorrowsFlagsAndIsReportedOnce) {
  const Sandbox Box;
  Box.write("real.h", "struct s { char c[N]; };");
  Box.write("a.c", "#include \"real.h\"");
  Box.write("b.c", "#include \"link.h\"");
  Box.output("ln -s real.h link.h");
  Box.writeDatabase({"cc -DN=2 -c a.c", "cc -DN=2 -c b.c"});
  EXPECT_EQ(Box.sizes(), "s=2");
  EXPECT_EQ(Box.sizes("link.h"), "s=2");
  EXPECT_EQ(Box.sizes("--remove-arg=-DN=2 --extra-arg=-DN=7"), "s=7");
}

TEST(Database, DamageIsNamed) {
  const Sandbox Box;
  Box.write("a.c", Wasteful);
  Box.writeDatabase({"cc -c a.c", "cc -c gone.c"});
  const Outcome Stale = Box.run("padlint");
  EXPECT_EQ(Stale.Code, 2);
  EXPECT_THAT(Stale.Err, HasSubstr("gone.c: error: No such file"));
  EXPECT_THAT(Stale.Out, HasSubstr("'sample'"));
  Box.write("compile_commands.json", R"([{"file": "a.c"}])");
  EXPECT_THAT(Box.run("padlint").Err, HasSubstr("[0].directory"));
  Box.write("compile_commands.json", "[{");
  EXPECT_THAT(Box.run("padlint").Err, HasSubstr("malformed"));
}

} // namespace padlint
