// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Databases as build tools really write them.

#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;

static void configureWithCMake(const Sandbox &Box, StringRef Targets,
                               StringRef Options) {
  Box.write(
      "CMakeLists.txt",
      ("cmake_minimum_required(VERSION 3.25)\nproject(p C)\n" + Targets).str());
  Box.output("rm -rf build; cmake -B build -G Ninja "
             "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON " +
             Options);
}

TEST(Builds, CMakesPrecompiledHeaderHidesNothing) {
  const Sandbox Box;
  Box.write("pre.h",
            "#pragma once\n#include \"types.h\"\nstruct s { word w; };");
  Box.write("types.h",
            "#pragma once\ntypedef short word; struct t { int i; };");
  Box.write("a.c", "struct u { word w[3]; };");
  for (const std::string Compiler : {"clang", "cc"}) {
    configureWithCMake(Box,
                       "add_library(p a.c)\ntarget_precompile_headers(p "
                       "PRIVATE <stddef.h> pre.h)",
                       "-DCMAKE_C_COMPILER=" + Compiler);
    EXPECT_EQ(Box.sizes(), "u=6 s=2 t=4");
    EXPECT_EQ(Box.sizes("pre.h"), "s=2 t=4");
    EXPECT_EQ(Box.sizes("types.h"), "t=4");
  }
}

TEST(Builds, AFileOfAUnityBuildGetsItsOwnTargetsFlags) {
  const Sandbox Box;
  for (const StringRef File : {"one/a.c", "two/a.c"})
    Box.write(File, "struct s { char c[N]; };");
  configureWithCMake(
      Box,
      "add_library(one one/a.c)\ntarget_compile_definitions(one PRIVATE N=1)\n"
      "add_library(two two/a.c)\ntarget_compile_definitions(two PRIVATE N=2)",
      "-DCMAKE_C_COMPILER=clang -DCMAKE_UNITY_BUILD=ON");
  EXPECT_EQ(Box.sizes("one/a.c"), "s=1");
  EXPECT_EQ(Box.sizes("two"), "s=2");
}

TEST(Builds, MesonsPrecompiledHeaderIsReadAsText) {
  const Sandbox Box;
  if (!Box.has("meson"))
    GTEST_SKIP() << "needs Meson";
  Box.write(
      "meson.build",
      "project('p', 'c')\nstatic_library('p', 'a.c', c_pch: 'pch/pre.h')");
  Box.write("pch/pre.h", "typedef short word;");
  Box.write("a.c", "struct s { word w; };");
  for (const StringRef Compiler : {"clang", "cc"}) {
    Box.output("rm -rf build; CC=" + Compiler + " meson setup build");
    EXPECT_EQ(Box.sizes(), "s=2");
  }
}

TEST(Builds, XcodesFragmentsAreTheNewestAndFindTheirPrefix) {
  const Sandbox Box;
  Box.write("Prefix.pch", "typedef short word;");
  Box.write("a.c", "struct s { word w[N]; };");
  Box.write("gone.c", "");
  Box.output(
      "mkdir Shared; c='clang -gen-cdb-fragment-path frag'; $c -x c-header "
      "Prefix.pch -o Shared/Prefix.pch.gch; $c -c gone.c; "
      "$c -include Shared/Prefix.pch -DN=1 -c a.c; touch -d '1 hour ago' "
      "frag/*; $c -include Shared/Prefix.pch -DN=2 -c a.c; rm gone.c");
  EXPECT_EQ(Box.sizes("-p frag"), "s=4");
}

TEST(Builds, ModulesAreCompiledFromTheirSources) {
  const Sandbox Box;
  Box.write("part.cppm",
            "export module shapes:part; export struct Part { char c[3]; };");
  Box.write("shapes.ixx", "module;\n#include <stddef.h>\nexport module shapes; "
                          "export import :part;");
  Box.write("inner.cpp", "module shapes; struct Inner { Part p[2]; };");
  Box.write("main.cpp", "import shapes; struct Whole { Part p[3]; };");
  Box.writeDatabase(
      {"clang++ -std=c++20 @a.modmap -c part.cppm",
       "clang++ -std=c++20 @b.modmap -c shapes.ixx",
       "clang++ -std=c++20 @c.modmap -c inner.cpp",
       "clang++ -std=c++20 -fmodule-file=shapes=stale.pcm -c main.cpp"});
  EXPECT_EQ(Box.sizes(), "Inner=6 Whole=9 Part=3");
  Box.write("part.cppm",
            "export module shapes:part; export struct Part { char c[4]; };");
  EXPECT_EQ(Box.sizes(), "Inner=8 Whole=12 Part=4");
  Box.write("part.cppm", "export module shapes:part; oops");
  EXPECT_THAT(Box.run("padlint main.cpp").Err,
              HasSubstr("the module 'shapes:part' does not compile"));
}

TEST(Builds, AnAtImportFindsItsModuleMap) {
  const Sandbox Box;
  Box.write("kit/module.modulemap", "module Kit { header \"kit.h\" }");
  Box.write("kit/kit.h", "typedef short word;");
  Box.write("a.m", "@import Kit;\nstruct s { word w; };");
  Box.writeDatabase({"clang --target=x86_64-linux-gnu -fmodules -Ikit -c a.m"});
  EXPECT_EQ(Box.sizes(), "s=2");
}

TEST(Builds, EntriesThatAreNoCompileOfTheirOwnAreLeftOut) {
  const Sandbox Box;
  Box.write("a.c", "#define N 1\n#include \"a.h\"");
  Box.write("a.h", "struct s { long l[N]; };");
  Box.write("compile_commands.json", R"([
    {"directory": ".", "file": "a.c", "command": "clang --target=i386-linux-gnu -c a.c"},
    {"directory": ".", "file": "a.c", "command": "clang -cc1 -triple i386-unknown-linux-gnu a.c"},
    {"directory": ".", "file": "a.h", "command": "clang -c a.c"}])");
  EXPECT_EQ(Box.sizes(), "s=4");
  Box.writeDatabase({"clang -cc1 -triple i386-unknown-linux-gnu "
                     "-main-file-name a.c -x c a.c"});
  EXPECT_EQ(Box.sizes(), "s=4");
}

TEST(Builds, FlagsComeFromTheFilesThatACommandNames) {
  const Sandbox Box;
  Box.write("a.ino", "struct s { char c[N]; };");
  Box.write("my.cfg", "# Ours.\r\n-DN=5\r\n");
  Box.writeDatabase({"clang --config ./my.cfg -xc++ -c a.ino"});
  EXPECT_EQ(Box.sizes(), "s=5");
  Box.writeDatabase({"clang --config=gone.cfg -xc++ -c a.ino"});
  EXPECT_THAT(Box.run("padlint").Err, HasSubstr("'gone.cfg' does not exist"));

  Box.write("a.cu", "struct s { char c[ROWS + MORE]; __device__ int get(); };");
  Box.write("flags.rsp", "-DROWS=6 -Xcompiler=-fPIC,-DMORE=1");
  Box.writeDatabase(
      {"/absent/nvcc -arch sm_70 --options-file flags.rsp -x cu -c a.cu"});
  EXPECT_EQ(Box.sizes(), "s=7");
}

TEST(Builds, ABackslashIsLiteralBetweenSingleQuotes) {
  const Sandbox Box;
  Box.write("a.c", "struct s { char c[sizeof TEXT]; };");
  Box.write(
      "compile_commands.json",
      R"([{"directory": ".", "file": "a.c", "command": "cc '-DTEXT=\"\\\\n\"' -c a.c"}])");
  EXPECT_EQ(Box.sizes(), "s=3");
}

} // namespace padlint
