// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Each figure here is what Debian 12's GCC for that target gives.

#include "support/Sandbox.h"
#include "support/Snippet.h"
#include "toolchain/gcc/Specs.h"

namespace padlint {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

static Analysed analyseAs(StringRef Compiler, StringRef Code,
                          std::vector<std::string> Flags = {},
                          StringRef File = "main.c") {
  Snippet Input{Code.str(), File.str(), {}, std::move(Flags)};
  Input.Compiler = Compiler;
  return analyse(Input);
}

/// The size of `s`, which must also have passed the cross-check.
static uint64_t sizeAs(StringRef Compiler, StringRef Code,
                       std::vector<std::string> Flags = {},
                       StringRef File = "main.c") {
  const Analysed Result = analyseAs(Compiler, Code, std::move(Flags), File);
  EXPECT_EQ(Result["s"].Rules.Reason, "");
  return Result["s"].Size;
}

static constexpr StringRef NativeGCC = "x86_64-linux-gnu-gcc-12";

TEST(GCC, HasItsOwnLayoutRules) {
  EXPECT_EQ(sizeAs(NativeGCC, "struct v { int x[3]; }; struct s { char a; "
                              "_Atomic struct v c; char b; };"),
            20U);
  EXPECT_EQ(
      sizeAs("avr-gcc", "struct s { unsigned char a:3, b:6, c:5, d:2; };"), 2U);
  EXPECT_EQ(
      sizeAs(
          "x86_64-w64-mingw32-gcc",
          "struct __attribute__((packed)) s { char a; int b; unsigned c:4; };"),
      9U);
  EXPECT_EQ(
      sizeAs("m68k-linux-gnu-gcc", "struct s { char a; double d; char b; };"),
      12U);
  EXPECT_EQ(sizeAs(NativeGCC, "struct s { char a; long double d; char b; };",
                   {"-m32", "-malign-double"}),
            20U);
  EXPECT_EQ(sizeAs(NativeGCC,
                   "struct b { b() = default; long l; char c; }; struct s : b "
                   "{ char d; };",
                   {}, "main.cpp"),
            16U);
}

TEST(GCC, HasItsOwnTypes) {
  constexpr StringRef Fast =
      "#include <stdint.h>\nstruct s { uint_fast8_t a; int_fast16_t b; };";
  EXPECT_EQ(sizeAs("arm-none-eabi-gcc", Fast, {"-ffreestanding"}), 8U);
  EXPECT_EQ(
      sizeAs("aarch64-linux-gnu-gcc", Fast, {"-ffreestanding", "-mabi=lp64"}),
      16U);
  EXPECT_EQ(sizeAs("avr-gcc",
                   "struct s { const __memx char *text; __uint24 ticks; };"),
            6U);
  EXPECT_EQ(sizeAs("riscv64-unknown-elf-gcc", "struct s { long l; };",
                   {"-march=rv32i", "-mabi=ilp32"}),
            4U);
  EXPECT_EQ(sizeAs("arm-none-eabi-gcc", "enum e { A }; struct s { enum e k; };",
                   {"-mabi=aapcs-linux"}),
            4U);
}

static constexpr StringRef Versioned =
    "struct s { char a;\n#if __GNUC__ >= 5 && !defined(__clang__)\nlong "
    "extra;\n#endif\nchar b; };\n";

TEST(GCC, HasItsOwnVersionMacros) {
  EXPECT_EQ(sizeAs(NativeGCC, Versioned), 24U);
  EXPECT_EQ(sizeAs("clang", Versioned, {"--target=x86_64-linux-gnu"}), 2U);
}

TEST(GCC, CodeThatOnlyItParsesPutsVersionTestsInDoubt) {
  const Analysed Result = analyseAs(
      NativeGCC,
      (Versioned + "#ifndef __clang__\n_Decimal32 money;\n#endif\nstruct plain "
                   "{ char a; long b; char c; };")
          .str());
  EXPECT_TRUE(Result["s"].Rules.IsDoubt);
  EXPECT_THAT(Result.findings(), ElementsAre(HasSubstr("'plain'")));
  EXPECT_THAT(Result.Linted.Results.Notices,
              testing::Contains(HasSubstr("with Clang's version macros")));
}

TEST(GCC, WhatIsNotModelledGetsAWarningAndNoFinding) {
  const Analysed Result = analyseAs(NativeGCC, R"(
    struct v { int x[3]; };
    enum { Room = sizeof(_Atomic struct v) };
    struct s { char a; long b; char room[Room]; char c[5]; };
    struct outer { char a; struct s in; char b; };
    struct sure { char room[sizeof(struct v)]; };)");
  EXPECT_THAT(Result.findings(), IsEmpty());
  EXPECT_THAT(Result["s"].Rules.Reason, HasSubstr("lay out differently"));
  EXPECT_THAT(Result["outer"].Rules.Reason, HasSubstr("holds 's'"));
  EXPECT_FALSE(Result["sure"].Rules.IsDoubt);
  EXPECT_THAT(Result.Linted.Results.Notices,
              testing::Contains(HasSubstr("warning: 's' (main.c:4)")));
}

TEST(GCC, AMissingLibraryIsNoSilentGuess) {
  const Analysed Result =
      analyse({"#include <stdint.h>\nstruct s { uint_fast32_t a; }; struct t { "
               "uint32_t a; };",
               "main.c",
               {"s390x-linux-gnu"}});
  EXPECT_THAT(Result["s"].Rules.Reason, HasSubstr("C library"));
  EXPECT_FALSE(Result["t"].Rules.IsDoubt);
}

TEST(Specs, GiveTheCompilerItsFlagsAndNotTheLinkers) {
  constexpr StringRef Text =
      "%rename cpp old\r\n\r\n*cpp:\r\n-isystem %{-prefix=*:%*/include; "
      ":/usr/lib} %(old)\r\n"
      "%{!mthumb:-DARM}\r\n\r\n*link:\r\n-lm\r\n\r\n*cc1plus:\r\n-fno-rtti\r\n";
  EXPECT_THAT(readSpecs(Text, {}, /*IsCXX=*/false),
              ElementsAre("-isystem", "/usr/lib", "-DARM"));
  EXPECT_THAT(readSpecs(Text, {"--prefix=/opt", "-mthumb"}, /*IsCXX=*/true),
              ElementsAre("-isystem", "/opt/include", "-fno-rtti"));
}

/// Lays out a toolchain as Arm's, whose compiler leaves a trace if it is run.
static void installMockToolchain(const Sandbox &Box) {
  Box.write("tc/bin/arm-none-eabi-g++", R"(#!/bin/sh
touch ran
printf 'Target: arm-none-eabi\n#include <...> search starts here:\n %s/elsewhere\nEnd\n' "$PWD"
printf '#define %s\n' '__GNUC__ 9' '__GNUC_MINOR__ 2' '__GNUC_PATCHLEVEL__ 0' 'VENDOR 100'
)");
  Box.output("chmod +x tc/bin/*");
  Box.write("tc/lib/gcc/arm-none-eabi/13.2.1/include/stdint-gcc.h", "");
  Box.write("tc/lib/gcc/arm-none-eabi/13.2.1/include/stddef.h",
            "#error only for GCC");
  Box.write("tc/arm-none-eabi/include/newlib.h", "#define ROOM 40");
  Box.write("tc/arm-none-eabi/include/newlib-nano/newlib.h", "#define ROOM 20");
  Box.write("tc/arm-none-eabi/include/c++/13.2.1/cstddef",
            "#include <stddef.h>");
  Box.write("tc/arm-none-eabi/lib/nano.specs",
            "*cpp:\n-isystem =/include/newlib-nano\n");
}

TEST(GCC, ItsFilesAreFoundWithoutRunningIt) {
  const Sandbox Box;
  installMockToolchain(Box);
  Box.write("a.cpp", "#include <cstddef>\n#include <newlib.h>\nstruct s { char "
                     "c[ROOM + __GNUC__]; };");
  Box.writeDatabase({"tc/bin/arm-none-eabi-g++ -c a.cpp"});
  EXPECT_EQ(Box.sizes(), "s=53");
  Box.writeDatabase({"tc/bin/arm-none-eabi-g++ --specs=nano.specs -isystem "
                     "tc/lib/gcc/arm-none-eabi/13.2.1/include -c a.cpp"});
  EXPECT_EQ(Box.sizes(), "s=33");
  Box.writeDatabase({"tc/bin/arm-none-eabi-g++ --specs=gone.specs -c a.cpp"});
  EXPECT_THAT(Box.run("padlint").Err, HasSubstr("specs file 'gone.specs'"));
  EXPECT_THAT(Box.output("ls"), Not(HasSubstr("ran")));
}

TEST(GCC, OnlyAnOptionHasItAsked) {
  const Sandbox Box;
  installMockToolchain(Box);
  Box.write("elsewhere/room.h", "#define ROOM 10");
  Box.write(
      "a.cpp",
      "#include <room.h>\nstruct s { char c[VENDOR + ROOM + __GNUC__]; };");
  Box.writeDatabase({"tc/bin/arm-none-eabi-g++ -c a.cpp"});
  EXPECT_EQ(Box.run("padlint --query-driver='/usr/bin/*'").Code, 2);
  EXPECT_THAT(Box.output("ls"), Not(HasSubstr("ran")));
  EXPECT_EQ(Box.sizes("--query-driver='*/tc/bin/*'"), "s=119");
}

} // namespace padlint
