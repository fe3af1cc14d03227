// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/Sandbox.h"

namespace padlint {

/// Each language has its own shortcuts, and what a worker has learnt from one
/// file depends on which files it got.
TEST(Workers, TheirNumberChangesNoReportInAnyLanguage) {
  const Sandbox Box;
  Box.write("shared.hpp",
            "#include <utility>\n#include <cstddef>\ntemplate <class T> struct "
            "Cell { char a; std::pair<T, T> p; char b; };");
  Box.write("Base.h", "@interface Base { char a; double d; char b; }\n@end\n");
  Box.write("Base.m",
            "#import \"Base.h\"\n@implementation Base { int hidden; }\n@end\n");
  for (unsigned Index = 0; Index < 8; ++Index) {
    Box.write(formatv("{0}.cpp", Index).str(),
              formatv("#include \"shared.hpp\"\nstruct S{0} {{ char c[{0} + "
                      "1]; }; Cell<S{0}> a; Cell<long> b;",
                      Index)
                  .str());
    Box.write(formatv("{0}.m", Index).str(),
              formatv("#import \"Base.h\"\n@interface C{0} : Base {{ char "
                      "c[{0} + 1]; }\n@end\n@implementation C{0}\n@end\n",
                      Index)
                  .str());
  }
  const std::string Alone =
      Box.output("padlint show --no-cache --format=json -j1 .");
  EXPECT_THAT(Alone, testing::AllOf(testing::HasSubstr("Cell<S7>"),
                                    testing::HasSubstr("\"C7\"")));
  EXPECT_EQ(Box.output("padlint show --no-cache --format=json -j5 ."), Alone);
}

} // namespace padlint
