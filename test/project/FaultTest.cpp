// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/Sandbox.h"
#include "llvm/Support/Compiler.h"

namespace padlint {

using testing::HasSubstr;

/// What is said of a file with \p Code, which must not cost the other file.
static std::string troubleWith(StringRef Code, StringRef Options = "") {
  const Sandbox Box;
  Box.write("a.cpp", Code);
  Box.write("b.c", Wasteful);
  const Outcome Result = Box.run("padlint -j1 a.cpp b.c " + Options);
  EXPECT_EQ(Result.Code, 2);
  EXPECT_THAT(Result.Out, HasSubstr("'sample'"));
  return Result.Err;
}

/// \p Line for 1 to \p Count, as {0}, with the number before as {1}.
static std::string repeat(const char *Line, int Count) {
  std::string Text;
  for (int Index = 1; Index <= Count; ++Index)
    Text += formatv(Line, Index, Index - 1);
  return Text;
}

TEST(Fault, ACrashCostsOneFile) {
  EXPECT_THAT(troubleWith("#pragma clang __debug crash"),
              HasSubstr("a.cpp: error: the parser crashed"));
}

TEST(Fault, AHangCostsOneFile) {
  EXPECT_THAT(troubleWith("#if __INCLUDE_LEVEL__ < 60\n#include "
                          "\"a.cpp\"\n#include \"a.cpp\"\n#endif",
                          "--timeout=1"),
              HasSubstr("limit of 1 s"));
}

TEST(Fault, ARunawayAllocationCostsOneFile) {
  EXPECT_THAT(troubleWith("#define M0 0,\n" +
                              repeat("#define M{0} M{1} M{1}\n", 40) +
                              "int a[] = {M40};",
                          "--memory-limit=200"),
              HasSubstr("limit of 200 MiB"));
}

TEST(Fault, PastALimitTheLimitIsStated) {
  EXPECT_THAT(troubleWith("struct R0 { long l; };" +
                          repeat("struct R{0} {{ R{1} a, b; };", 70)),
              HasSubstr("2^57 bytes"));
  EXPECT_THAT(troubleWith("struct R0 {};" +
                          repeat("struct L{0} : R{1} {{}; struct M{0} : R{1} "
                                 "{{}; struct R{0} : L{0}, M{0} {{};",
                                 16)),
              HasSubstr("100000 paths"));
  EXPECT_THAT(
      troubleWith("struct R0 {};" +
                  repeat("struct L{0} : virtual R{1} {{}; struct M{0} : "
                         "virtual R{1} {{}; struct R{0} : L{0}, M{0} {{};",
                         18)),
      HasSubstr("100000 paths"));
}

TEST(Fault, VeryLargeInputGetsAnAnswer) {
  const Sandbox Box;
  Box.write("deep.c", "struct r0 { char c; };" +
                          repeat("struct r{0} {{ struct r{1} r; };\n", 5000));
  EXPECT_EQ(Box.sizes("--record=r5000 deep.c"), "r5000=1");
  Box.write("double.cpp", "struct E {}; struct R0 : E { char c; };" +
                              repeat("struct R{0} : E {{ R{1} a, b; };\n", 50));
  EXPECT_THAT(Box.output("padlint verify double.cpp"), HasSubstr("52 agree"));
  Box.write("empty.cpp", "struct E {}; struct S : E { E e[1000000000]; };");
  EXPECT_EQ(Box.sizes("--record=S empty.cpp"), "S=1000000001");
  Box.write("diamond.cpp",
            "struct R0 { int i; };" +
                repeat("struct L{0} : virtual R{1} {{}; struct M{0} : virtual "
                       "R{1} {{}; struct R{0} : L{0}, M{0} {{};",
                       12));
  EXPECT_THAT(Box.output("padlint verify diamond.cpp"), HasSubstr("37 agree"));
}

TEST(Fault, AFailedWriteIsAnErrorButAClosedPipeIsNot) {
  const Sandbox Box;
  Box.write("a.c", repeat("struct r{0} {{ char c{1}; };\n", 2000));
  const Outcome Full = Box.run("padlint show a.c >/dev/full");
  EXPECT_EQ(Full.Code, 2);
  EXPECT_THAT(Full.Err, HasSubstr("No space left"));
  EXPECT_EQ(Box.run("padlint show a.c | head -c 1").Err, "");
  EXPECT_THAT(Box.run("padlint show a.c -o no/such/file").Err,
              HasSubstr("no/such/file"));
}

TEST(Fault, AnInterruptLeavesNoWorkerAndNoFile) {
  const Sandbox Box;
  // Opening the pipe for writing returns once a worker has opened it to read.
  const Outcome Result =
      Box.run("mkfifo a.c; padlint show -o out.txt a.c & exec 3>a.c\n"
              "worker=$(cat /proc/$!/task/*/children); kill $!; wait $!\n"
              "while grep -qs '^State:.[^Z]' /proc/${worker% }/status; do "
              "sleep 0.1; done; ls; [ -n \"$worker\" ]");
  EXPECT_EQ(Result.Code, 0);
  EXPECT_EQ(Result.Out, "a.c\n");
}

} // namespace padlint
