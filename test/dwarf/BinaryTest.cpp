// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;

static constexpr StringRef Lamp = R"(enum state { Off, On };
typedef struct {
  char id;
  enum state state;
  union { unsigned level : 3; long all; };
#ifdef TRACED
  char trace;
#endif
} lamp;
lamp kitchen;
)";

TEST(Binary, AgreesWithEachKindOfFile) {
  const Sandbox Box;
  Box.write("a.c", Lamp);
  for (const StringRef Build :
       {"clang -gdwarf-2 -c a.c -o out", "cc -g -c a.c && ar rc out a.o",
        "cc -g -shared a.c -o out"}) {
    const Outcome Result =
        Box.run("rm -f out; " + Build + " && padlint verify --binary=out a.c");
    EXPECT_EQ(Result.Code, 0) << Result.Out;
    EXPECT_THAT(Result.Err, HasSubstr("held 2 of 2 records against DWARF"));
  }
}

TEST(Binary, NamesTheFirstFieldThatDiffers) {
  const Sandbox Box;
  Box.write("a.c", Lamp);
  Box.output("cc -g -c a.c && cc -g -fshort-enums -c a.c -o short.o && cc -g "
             "-DTRACED -c a.c -o traced.o");
  const Outcome Short =
      Box.run("padlint verify --binary=a.o --binary=short.o a.c");
  EXPECT_EQ(Short.Code, 1);
  EXPECT_THAT(
      Short.Out,
      HasSubstr("field 'state' is at bit 32 by our rules and 8 by DWARF's"));
  EXPECT_THAT(Box.run("padlint verify --binary=traced.o a.c").Out,
              HasSubstr("field 'trace' is only in the DWARF"));
}

TEST(Binary, AFileThatCannotTellIsAnError) {
  const Sandbox Box;
  Box.write("a.c", Lamp);
  Box.write("b.c", "struct other { int i; } o;");
  Box.output("cc -c a.c && cc -g -c b.c");
  for (const auto &[File, Complaint] :
       std::map<StringRef, std::string>{{"a.o", "build it with -g"},
                                        {"b.o", "none of these records"},
                                        {"b.c", "not recognized"}}) {
    const Outcome Result = Box.run("padlint verify a.c --binary=" + File);
    EXPECT_EQ(Result.Code, 2);
    EXPECT_THAT(Result.Err, HasSubstr(Complaint));
  }
}

} // namespace padlint
