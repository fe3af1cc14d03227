// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Records that a library publishes, or that another project owns.

#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;
using testing::Not;

namespace {
class Owners : public testing::Test {
protected:
  /// A library with an open record in \p Header, and an opaque one in its
  /// source.
  void writeLibrary(const std::string &Header, const std::string &Mark,
                    const std::string &Flags) const {
    Box.write(Header, std::string(Wasteful) + "struct handle;\n" + Mark +
                          " void open(struct handle *, struct sample *);");
    Box.write("src/own.h", "struct handle { char a; long l; char b; };");
    Box.write("src/lib.c",
              "#include \"own.h\"\n#include \"../" + Header +
                  "\"\nvoid open(struct handle *h, struct sample *s) {}");
    Box.writeDatabase(
        {"cc --target=x86_64-linux-gnu " + Flags + " -c src/lib.c"});
  }

  /// The records that `fix` would reorder. It must agree with `check`.
  std::string fixable(const std::string &Flags = "") const {
    const std::string Printed =
        Box.run("padlint fix --diff --allow=unproven " + Flags).Err;
    const std::string Checked = Box.run("padlint --format=json").Out;
    if (Flags.empty())
      EXPECT_EQ(StringRef(Checked).count(R"("fixable":true)"),
                StringRef(Printed).count("reordered"));
    std::string Names;
    for (const std::string Name : {"handle", "sample"})
      if (StringRef(Printed).contains("reordered '" + Name))
        Names += Names.empty() ? Name : " " + Name;
    return Names;
  }

  Sandbox Box;
};
} // namespace

TEST_F(Owners, AnExportedFunctionMakesItsHeaderPublic) {
  writeLibrary("api.h", "__attribute__((visibility(\"default\")))",
               "-fvisibility=hidden");
  EXPECT_EQ(fixable(), "handle");
  EXPECT_THAT(Box.run("padlint").Out,
              HasSubstr("callers of the exported 'open' can see it"));
  EXPECT_EQ(fixable("--allow=abi"), "handle sample");
}

TEST_F(Owners, ASharedLibraryExportsWhatItDoesNotHide) {
  writeLibrary("include/api.h", "", "-fPIC");
  EXPECT_EQ(fixable(), "handle");
  writeLibrary("include/api.h", "", "-fPIC -fvisibility=hidden");
  EXPECT_EQ(fixable(), "handle sample");
  writeLibrary("include/api.h", "", "-fPIE");
  EXPECT_EQ(fixable(), "handle sample");
}

TEST_F(Owners, WhatAPublicHeaderIncludesIsPublic) {
  writeLibrary("api.h", "#include \"src/own.h\"\n", "-fPIC");
  Box.output("sed -i '1i #pragma once' src/own.h");
  EXPECT_EQ(fixable(), "");
}

TEST_F(Owners, AnotherProjectIsKnownByItsSigns) {
  Box.write("LICENSE", "Ours.\n");
  writeLibrary("libs/tiny/api.h", "", "");
  Box.write("libs/tiny/COPYING", "Ours.\r\n");
  EXPECT_EQ(fixable(), "handle sample");
  Box.write("libs/tiny/COPYING", "Theirs.\n");
  EXPECT_EQ(fixable(), "handle");
  Box.output("mv libs/tiny/COPYING libs/tiny/.git");
  EXPECT_EQ(fixable(), "handle");
  writeLibrary("deps/api.h", "", "");
  EXPECT_EQ(fixable(), "handle");
  EXPECT_EQ(fixable("--allow=vendored"), "handle sample");
  EXPECT_THAT(Box.run("padlint fix --allow=all").Err,
              HasSubstr("unknown value of --allow"));
}

TEST_F(Owners, AVariableThatNoFileDefinesIsKept) {
  Box.write("s.h", std::string(Wasteful) + "extern struct sample device;");
  Box.write("a.c", "#include \"s.h\"");
  Box.write("b.c", "#include \"s.h\"\nstruct sample device;");
  Box.writeDatabase({"cc -c a.c", "cc -c b.c"});
  EXPECT_EQ(Box.run("padlint").Code, 1);
  EXPECT_EQ(Box.run("padlint a.c").Code, 1);
  Box.write("b.c", "");
  EXPECT_THAT(Box.output("padlint show"),
              HasSubstr("no C file in sight defines 'device'"));
  EXPECT_THAT(Box.output("padlint"), Not(HasSubstr("sample")));
}

} // namespace padlint
