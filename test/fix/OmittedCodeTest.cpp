// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The search of the code that a build leaves out stays within bounds.

#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;

namespace {
class OmittedCode : public testing::Test {
protected:
  OmittedCode() {
    Box.write("s.h", Wasteful);
    Box.write("a.c", "#include \"s.h\"\nint main(void) {}\n");
    Box.writeDatabase({"cc -c a.c"});
  }

  std::string outcome() const {
    return Box.run("padlint fix --diff --format=json").Out;
  }

  Sandbox Box;
};
} // namespace

TEST_F(OmittedCode, AFileCountsAsUnparsedFromItsFirstError) {
  const std::string Use = "#include \"s.h\"\nstruct sample v = {1, 2, 3};\n";
  Box.write("b.c", Use);
  EXPECT_THAT(Box.run("padlint fix --diff").Out, HasSubstr("+++ b/b.c"));
  // To read the pipe would never end.
  Box.write("b.c", Use + "unknown x;\nint y;\nint z;\n#include \"pipe\"\n");
  Box.output("mkfifo pipe");
  EXPECT_THAT(outcome(), HasSubstr("named-unparsed"));
}

TEST_F(OmittedCode, ALongRunOfBranchesDoesNotMultiplyItsStatement) {
  std::string Table = "#include \"s.h\"\nint main(void) {}\nint table[] = {\n";
  for (int Row = 0; Row < 64; ++Row)
    Table += "#if 1\n1,\n#else\n2,\n#endif\n";
  Box.write("a.c", Table + "};\n");
  EXPECT_EQ(Box.run("padlint fix --diff").Code, 0);
}

TEST_F(OmittedCode, NothingIsProvenInATreeThatIsTooLargeToSearch) {
  Box.output("dd if=/dev/null of=huge.c bs=1048576 seek=257");
  EXPECT_THAT(outcome(), HasSubstr("tree-too-large"));
}

} // namespace padlint
