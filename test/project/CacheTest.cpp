// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/Sandbox.h"
#include <csignal>

namespace padlint {

using testing::HasSubstr;

namespace {
class Cache : public testing::Test {
protected:
  Cache() {
    Box.write("late/s.h", "struct s { char c; };");
    Box.write("early/other.h", "");
    Box.write("a.c", "#include <s.h>");
    Box.write("b.c", "struct b { int i; };");
    Box.writeDatabase(
        {"cc -Iearly -I" + Box.path("late") + " -c a.c", "cc -c b.c"});
    EXPECT_THAT(statistics(), HasSubstr("parsed 2 of 2"));
  }

  std::string statistics(StringRef Before = "") const {
    return Box.run(Before + "padlint --statistics").Err;
  }

  Sandbox Box;
};
} // namespace

TEST_F(Cache, ParsesOnlyWhatChanged) {
  EXPECT_THAT(statistics("touch a.c late/s.h; "), HasSubstr("parsed 0 of 2"));
  Box.write("late/s.h", "struct s { long c; };");
  EXPECT_THAT(statistics(), HasSubstr("parsed 1 of 2"));
  EXPECT_EQ(Box.sizes(), "b=4 s=8");
  EXPECT_THAT(statistics("sed -i s/-Iearly/-DX/ compile_commands.json; "),
              HasSubstr("parsed 1 of 2"));
}

TEST_F(Cache, SeesAHeaderThatShadowsAnother) {
  Box.write("early/s.h", "struct s { short c; };");
  EXPECT_EQ(Box.sizes(), "b=4 s=2");
}

TEST_F(Cache, SeesANewVersionOfTheToolchain) {
  auto Install = [&](const std::string &Version, StringRef Type) {
    Box.write("gcc/lib/gcc/x86_64-linux-gnu/" + Version + "/crtbegin.o", "");
    Box.write("gcc/include/c++/" + Version + "/word",
              ("using word = " + Type + ";").str());
  };
  Box.write("c.cpp", "#include <word>\nstruct s { word w; };");
  Box.writeDatabase({"clang++ --target=x86_64-linux-gnu --gcc-toolchain=" +
                     Box.path("gcc") + " -c c.cpp"});
  Install("12", "char");
  EXPECT_EQ(Box.sizes(), "s=1");
  Install("13", "long");
  EXPECT_EQ(Box.sizes(), "s=8");
}

TEST_F(Cache, ServesACheckoutAtAnotherPath) {
  EXPECT_THAT(
      statistics("cp -r . ../copy; rm -r late; cd ../copy; sed -i "
                 "'s|/work\\([/\"]\\)|/copy\\1|g' compile_commands.json; "),
      HasSubstr("parsed 0 of 2"));
}

TEST_F(Cache, SurvivesDamage) {
  EXPECT_THAT(statistics("for f in ../cache/padlint/llvmcache-*; do printf xx "
                         "| dd of=$f bs=1 seek=40 conv=notrunc; done; "),
              HasSubstr("parsed 2 of 2"));
  EXPECT_EQ(Box.sizes(), "b=4 s=1");
}

TEST_F(Cache, SurvivesConcurrentRuns) {
  Box.output("rm -r ../cache; for i in 1 2 3 4; do padlint show >$i.txt & "
             "done; wait; cmp 1.txt 4.txt");
  EXPECT_THAT(statistics(), HasSubstr("parsed 0 of 2"));
}

TEST_F(Cache, ServesEverySelectionAndVerb) {
  for (const StringRef Command : {"check b.c", "show --record=s", "verify ."})
    EXPECT_THAT(Box.run("padlint " + Command + " --statistics").Err,
                HasSubstr("parsed 0 of"))
        << Command.str();
}

TEST_F(Cache, KeepsTheVersionsOfTwoBranches) {
  Box.write("late/s.h", "struct s { long c; };");
  EXPECT_THAT(statistics(), HasSubstr("parsed 1 of 2"));
  Box.write("late/s.h", "struct s { char c; };");
  EXPECT_THAT(statistics(), HasSubstr("parsed 0 of 2"));
  EXPECT_EQ(Box.sizes(), "b=4 s=1");
}

TEST_F(Cache, KeepsTheWorkDoneBeforeASignal) {
  Box.write("a.c", "struct a { int i; };");
  Box.write("b.c", "struct b { long l; };");
  Box.write("z.c", "#include \"pipe.h\"");
  Box.writeDatabase({"cc -c a.c", "cc -c b.c", "cc -c z.c"});
  // Opening the pipe returns once the last file is being parsed.
  EXPECT_EQ(
      Box.run("mkfifo pipe.h; padlint -j1 & exec 3>pipe.h; kill $!; wait $!")
          .Code,
      128 + SIGTERM);
  EXPECT_THAT(statistics("rm pipe.h; touch pipe.h; "),
              HasSubstr("parsed 1 of 3"));
}

TEST_F(Cache, KeepsTheCheckOfAnEdit) {
  Box.write("b.c", Wasteful);
  Box.output("padlint fix");
  EXPECT_THAT(Box.run("padlint advise --statistics").Err,
              HasSubstr("parsed 0 of 2"));
}

TEST_F(Cache, AdviceParsesOnlyWhatChanged) {
  Box.output("padlint advise");
  Box.write("b.c", "struct b { long l; };");
  EXPECT_THAT(Box.run("padlint advise --statistics").Err,
              HasSubstr("parsed 1 of 2"));
}

TEST_F(Cache, KeepsTheParsesOfManyInactiveBranches) {
  std::string Code = Wasteful;
  for (int Branch = 0; Branch < 12; ++Branch)
    Code +=
        formatv("#ifdef B{0}\nstruct sample v{0} = unknown;\n#endif\n", Branch);
  Box.write("b.c", Code);
  // A run that parses nothing leaves the file of the cache alone.
  const std::string Advise = "padlint advise --cache-dir=c >/dev/null && ";
  EXPECT_EQ(Box.output(Advise + "touch -m -t 200001010000 c/* && " + Advise +
                       "find c -type f -mtime -1"),
            "");
}

TEST_F(Cache, KeepsWhatTheFixesOfSARIFNeed) {
  Box.write("b.c", Wasteful);
  const std::string Cold = Box.run("padlint --format=sarif").Out;
  EXPECT_THAT(Cold, HasSubstr("artifactChanges"));
  EXPECT_THAT(Box.run("padlint advise --statistics b.c").Err,
              HasSubstr("parsed 0 of 1"));
  EXPECT_EQ(Box.run("padlint --format=sarif").Out, Cold);
}

TEST_F(Cache, SeesALinkThatBecameACopy) {
  Box.write("late/s.h", "#pragma once\n#ifdef SEEN\nstruct again { char c; "
                        "};\n#endif\n#define SEEN\n");
  Box.write("a.c", "#include <s.h>\n#include <same.h>");
  Box.output("ln late/s.h late/same.h");
  EXPECT_EQ(Box.sizes(), "b=4");
  Box.output("rm late/same.h && cp late/s.h late/same.h");
  EXPECT_EQ(Box.sizes(), "b=4 again=1");
}

TEST_F(Cache, SeesALinkThatWasMoved) {
  Box.output("mv late/s.h one.h && cp one.h two.h && ln -s ../one.h late/s.h");
  EXPECT_THAT(Box.output("padlint show"), HasSubstr("one.h"));
  EXPECT_THAT(Box.output("ln -sf ../two.h late/s.h && padlint show"),
              HasSubstr("two.h"));
}

TEST_F(Cache, ForgetsThatAHeaderWasUnreadable) {
  // Root reads any file, unless it gives that power up.
  const std::string Run =
      "[ $(id -u) != 0 ] || set setpriv --bounding-set=-all; \"$@\" padlint";
  EXPECT_THAT(Box.run("chmod 0 late/s.h; " + Run).Err,
              HasSubstr("Permission denied"));
  EXPECT_EQ(Box.run("chmod 644 late/s.h; " + Run).Code, 0);
}

} // namespace padlint
