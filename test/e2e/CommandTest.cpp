// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;

TEST(Command, BashCompletesTheOptionsOfEachVerb) {
  const Sandbox Box;
  Box.write("complete", R"sh(source "$SOURCE/tool/padlint/completion.bash"
COMP_WORDS=(padlint "$@") COMP_CWORD=$#
_padlint padlint
echo "${COMPREPLY[*]}")sh");
  EXPECT_EQ(Box.output("bash complete fix --d"), "--deep --diff\n");
  EXPECT_EQ(Box.output("bash complete a.c --d"), "--deep\n");
  EXPECT_EQ(Box.output("bash complete ver"), "verify\n");
}

TEST(Command, ExitCodesTellFindingsFromTrouble) {
  const Sandbox Box;
  Box.write("bad.c", Wasteful);
  Box.write("good.c", "struct good { int i; };");
  Box.write("broken.c", "struct broken { nope n; };");
  EXPECT_EQ(Box.run("padlint good.c").Code, 0);
  EXPECT_EQ(Box.run("padlint bad.c").Code, 1);
  EXPECT_EQ(Box.run("padlint show bad.c").Code, 0);
  EXPECT_EQ(Box.output("padlint verify bad.c"),
            "1 record: 1 agree with Clang, 0 differ, 0 unsupported\n");
  EXPECT_EQ(Box.run("padlint --allow-errors good.c broken.c").Code, 0);

  const Outcome Mixed = Box.run("padlint bad.c broken.c absent.c");
  EXPECT_EQ(Mixed.Code, 2);
  EXPECT_THAT(Mixed.Out, HasSubstr("bad.c:1:8: warning: 'sample' is 24 bytes "
                                   "and fits in 16 [padlint-padding]"));
  EXPECT_THAT(Mixed.Err, HasSubstr("absent.c: error: No such file"));
  EXPECT_THAT(Mixed.Err, HasSubstr("unknown type name 'nope'"));
}

TEST(Command, BadUsageNamesTheCause) {
  const Sandbox Box;
  Box.write("b.hpp", "");
  Box.write("notes.txt", "");
  Box.write("hosted.c", "#include <sys/socket.h>");
  Box.write("a.c", Wasteful);
  for (const auto &[Arguments, Cause] :
       std::initializer_list<std::pair<StringRef, const char *>>{
           {"", "no compile_commands.json"},
           {"chek a.c", "did you mean 'check'"},
           {"--dep a.c", "--deep"},
           {"--heap-onyl a.c", "did you mean '--heap-only'"},
           {"--explain a.c", "belongs to 'padlint show'"},
           {"--fix a.c", "did you mean 'padlint fix'"},
           {"a.c -Iinclude", "go after '--'"},
           {"--jobs=2 a.c", "see 'padlint check --help'"},
           {"-j1 show a.c", "must come first"},
           {"fix --undo --diff", "do not go together"},
           {"--format=xml a.c", "'xml'; expected one of text, json"},
           {"notes.txt", "not a C, Objective-C or C++ file"},
           {"--target=arm-none-eabi hosted.c", "--sysroot"},
           {"--write-baseline a.c", "overwrite"},
           {"a.c -o b.hpp", "overwrite"},
           {"./notes.txt -o notes.txt", "overwrite"},
           {"--allocator=glib a.c", "'glibc'"},
           {"--target=x a.c", "unknown target"},
           {"--shard=3/2 a.c", "I/N"},
           {"diff a.c", "two JSON reports"},
           {"diff a.c a.c", "a.c"},
           {"-p nowhere", "nowhere"},
           {"a.c -o a.c", "overwrite"}}) {
    const Outcome Result = Box.run("padlint " + Arguments);
    EXPECT_EQ(Result.Code, 2) << Arguments.str();
    EXPECT_THAT(Result.Err, HasSubstr(Cause));
  }
}

TEST(Command, OutputDoesNotDependOnWorkers) {
  const Sandbox Box;
  Box.write("shared.h", Wasteful);
  for (int Index = 0; Index < 8; ++Index)
    Box.write(formatv("f{0}.c", Index).str(),
              formatv("#include \"shared.h\"\nstruct s{0} {{ char c[{0}]; long "
                      "l; char d; };",
                      Index)
                  .str());
  EXPECT_EQ(Box.output("padlint show --no-cache --format=json -j1 ."),
            Box.output("padlint show --no-cache --format=json -j 5 ."));
}

TEST(Command, AMisspeltSystemGetsAWarning) {
  const Sandbox Box;
  Box.write("a.c", "struct s { long l; };");
  auto Warnings = [&](StringRef Target) {
    return Box.run("padlint a.c --target=" + Target).Err;
  };
  for (const StringRef Target : {"x86_64-pc-windoes-msvc", "arm64-apple-iso"})
    EXPECT_THAT(Warnings(Target), HasSubstr("names no system")) << Target.str();
  for (const StringRef Target :
       {"wasm32", "arm-none-eabi", "riscv32-esp-elf", "x86_64-w64-mingw32"})
    EXPECT_THAT(Warnings(Target), testing::Not(HasSubstr("warning")))
        << Target.str();
}

TEST(Command, SettingsUnderTheOtherExtensionGetAWarning) {
  const Sandbox Box;
  Box.write("a.c", Wasteful);
  Box.write(".padlint.yml", "min-saving: 100");
  const Outcome Run = Box.run("padlint a.c");
  EXPECT_EQ(Run.Code, 1);
  EXPECT_THAT(Run.Err, HasSubstr("warning: '.padlint.yml' is not read"));
}

TEST(Command, AFolderBringsTheHeadersThatNothingIncludes) {
  const Sandbox Box;
  Box.write("src/a.c", "typedef int word;\n#include \"needs_word.h\"");
  Box.write("src/needs_word.h", "struct used { word w; };");
  Box.write("src/alone.h", "struct alone { char c; };");
  EXPECT_EQ(Box.sizes("src"), "alone=1 used=4");
  EXPECT_EQ(Box.sizes("src --record='u*'"), "used=4");
}

} // namespace padlint
