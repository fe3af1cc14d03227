// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The search of the code that a build leaves out stays within bounds.

#include "support/Sandbox.h"
#include "llvm/Support/JSON.h"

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
  EXPECT_THAT(outcome(), HasSubstr("unsearched"));
}

TEST_F(OmittedCode, NothingIsProvenIfMacrosGiveTooManyWords) {
  std::string Code = "#if 0\n#define ALL";
  for (int Piece = 0; Piece < 1500; ++Piece)
    Code += formatv(" a{0}##b{0}", Piece);
  Box.write("a.c", Code + "\nALL;\n#endif\n" + Box.read("a.c"));
  EXPECT_THAT(outcome(), HasSubstr("unsearched"));
}

TEST_F(OmittedCode, ARecordGetsOnlySomeOfTheAssumptionsOfItsHolder) {
  std::string Code = "struct holder { struct sample s; } h;\n";
  for (int Callee = 0; Callee < 50; ++Callee)
    Code += formatv(
        "void f{0}(struct holder *); void g{0}(void) {{ f{0}(&h); }\n", Callee);
  Box.write("a.c", Box.read("a.c") + Code);
  const llvm::json::Value Report = llvm::cantFail(llvm::json::parse(outcome()));
  const llvm::json::Object &Sample =
      *Report.getAsObject()->getArray("outcomes")->front().getAsObject();
  EXPECT_EQ(Sample.getArray("assumptions")->size(), 20U);
}

} // namespace padlint
