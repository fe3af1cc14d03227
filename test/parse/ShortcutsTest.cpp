// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What a run leaves out for speed must not change a record.

#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;

TEST(HiddenCode, ABodyIsParsedIfItsExpansionHoldsARecord) {
  const Sandbox Box;
  Box.write("a.c", R"(
#define LOCAL struct made { char a; short b; } v
#define FIELD long l;
#define GUARD(name) typedef struct { int i; } name; void get_##name(void) {}
#define WRAP(name) void name(void) { struct name { char a; } v; }
void hidden(void) { LOCAL; }
void written(void) { struct { FIELD } v; }
GUARD(guard)
WRAP(wrapped)
void branches(void) {
#if 1
  struct chosen { short s; } v;
#endif
}
)");
  EXPECT_EQ(Box.sizes("a.c"), Box.sizes("--deep a.c"));
  EXPECT_THAT(Box.sizes("a.c"), HasSubstr("guard=4 wrapped=1 chosen=2"));
}

TEST(HiddenCode, ADefinitionIsFoundHoweverItIsSpelled) {
  const Sandbox Box;
  for (const std::string Body :
       {"struct s : Base<int *> { char a, b; } v;", "struct s BRACES v;",
        "DEFINE(struct s) v;", "struct s <% char a, b; %> v;",
        "\\\nstruct s { char a, b; } v;", "typedef SINGLE s;",
        "int A = 0, B = 0; } void g() { B(s);"}) {
    Box.write("a.cpp", R"(template <class> struct Base;
template <> struct Base<int *> {};
#define BRACES { char a, b; }
#define DEFINE(head) head { char a, b; }
#define SINGLE struct { short a; }
#define A(name) struct name { char a, b; } B
#define B(name) A(name)
void f() { )" + Body + " }");
    EXPECT_THAT(Box.sizes("a.cpp"), HasSubstr("s=2")) << Body;
  }
}

TEST(HiddenCode, AGlobalsValueIsParsedWhereRecordsNeedIt) {
  const Sandbox Box;
  Box.write("a.c", R"(
const struct limits { int most; } limits = {
#if 1
  3
#endif
};
struct s { char c[limits.most]; };
struct limits other = {
#define WIDTH 5
  0
};
struct t { char c[WIDTH]; };
)");
  EXPECT_EQ(Box.sizes("a.c"), "limits=4 s=3 t=5");
}

TEST(HiddenCode, AnAssertionInAMacroInABodyNeverCounts) {
  const Sandbox Box;
  Box.write("a.c", std::string(Wasteful) + R"(
#define CHECK(x) sizeof(struct { _Static_assert(x, ""); })
void f(void) { CHECK(sizeof(struct sample) > 1); }
)");
  EXPECT_EQ(Box.run("padlint a.c").Code, 1);
  EXPECT_EQ(Box.run("padlint --deep a.c").Code, 1);
}

/// An array of 30,000 chars, the last of which is \p Last.
static std::string table(StringRef Last = "7") {
  std::string Text = "static const char table[] = {";
  for (unsigned Count = 1; Count < 30000; ++Count)
    Text += "7,\n";
  return Text + Last.str() + "};\n";
}

TEST(HiddenCode, ALargeTableIsParsedWhereRecordsNeedIt) {
  const Sandbox Box;
  auto SizesOf = [&](const std::string &Code) {
    Box.write("a.c", Code);
    return Box.sizes("a.c");
  };
  EXPECT_EQ(SizesOf(table() + "struct s { char c[sizeof table]; };"),
            "s=30000");
  EXPECT_EQ(SizesOf(table() + "struct s { char c; __typeof__(table) t; };"),
            "s=30001");
  EXPECT_EQ(SizesOf(table() + "struct s { char c[table[5]]; };"), "s=7");
  EXPECT_EQ(SizesOf("#define table other\n" + table() +
                    "struct s { char c; __typeof__(other) t; };"),
            "s=30001");
  EXPECT_EQ(SizesOf(table("sizeof(struct s { char a, b; })")), "s=2");
  EXPECT_EQ(SizesOf("#define S sizeof(struct s { char a, b; })\n" + table("S")),
            "s=2");
}

TEST(HiddenCode, LeavesRecordsInTheirPlaces) {
  const Sandbox Box;
  Box.write("a.c", "#include \"a.h\"");
  Box.write("a.h", table() + "extern\nint f(void); " + Wasteful);
  EXPECT_THAT(Box.run("padlint a.c").Out, HasSubstr("a.h:30002:21: warning"));
}

TEST(HiddenCode, AnUnusedTableNeedsDeep) {
  const Sandbox Box;
  Box.write("a.c", table("undeclared") + "struct s { int i; };");
  EXPECT_EQ(Box.sizes("a.c"), "s=4");
  EXPECT_THAT(Box.run("padlint --deep a.c").Err, HasSubstr("'undeclared'"));
}

namespace {
/// Three files start with one header, so the last finds it precompiled.
class CommonHeader : public testing::Test {
protected:
  CommonHeader() {
    Box.write("common.h", R"(#ifndef COMMON_H
#define COMMON_H
#include <unit.h>
#ifdef WIDE
struct common { char c; long long at; };
#else
struct common { char c; unit at; };
#endif
#endif
)");
    Box.write("late/unit.h", "typedef short unit;");
    Box.write("early/other.h", "");
    std::vector<std::string> Commands;
    for (const std::string Name : {"a.c", "b.c", "c.c", "d.c"}) {
      Box.write(Name, "#include \"common.h\"\n");
      Commands.push_back("clang --target=x86_64-linux-gnu -Iearly -Ilate " +
                         Name);
    }
    Box.writeDatabase(Commands);
  }

  std::string sizeAfter(const std::string &Start) const {
    Box.write("d.c",
              Start +
                  "\n#include \"common.h\"\nstruct s { struct common c; };");
    return Box.sizes("-j1 --record=s --no-cache");
  }

  Sandbox Box;
};
} // namespace

TEST_F(CommonHeader, SeesWhatComesBeforeIt) {
  EXPECT_EQ(sizeAfter(""), "s=4");
  EXPECT_EQ(sizeAfter("#define WIDE"), "s=16");
  EXPECT_EQ(sizeAfter("#pragma pack(1)"), "s=3");
  EXPECT_EQ(sizeAfter("#define short int"), "s=8");
}

TEST_F(CommonHeader, CountsForTheCache) {
  EXPECT_EQ(sizeAfter(""), "s=4");
  EXPECT_EQ(Box.sizes("-j1 --record=s"), "s=4");
  Box.write("early/unit.h", "typedef int unit;");
  EXPECT_EQ(Box.sizes("-j1 --record=s"), "s=8");
}

namespace {
/// Two files include a small library, the third precompiles it, and the last
/// finds it done.
class StandardHeaders : public testing::Test {
protected:
  StandardHeaders() {
    Box.write("system/cstdio", R"(#pragma once
#define BUFSIZ 64
#if defined _LARGE_FILES || defined WIDE
struct position { char c; long long at; };
#else
struct position { char c; short at; };
#endif
)");
    Box.write(
        "system/vector",
        "#pragma once\ntemplate <class T> struct vector { T first, last; };");
    for (const StringRef Name : {"a.cpp", "b.cpp", "c.cpp"})
      Box.write(Name, "#include <cstdio>\n#include <vector>\n");
  }

  std::string sizesOf(StringRef Last, const std::string &Flags = "") const {
    const std::string Compile = "clang++ --target=x86_64-linux-gnu -nostdinc ";
    Box.write("d.cpp", Last);
    Box.writeDatabase({Compile + "-isystem system a.cpp",
                       Compile + "-isystem system b.cpp",
                       Compile + "-isystem system c.cpp",
                       Compile + Flags + " -isystem system d.cpp"});
    return Box.sizes("-j1 --record=s --no-cache");
  }

  const std::string IncludesBoth = "#include <vector>\n#include <cstdio>\n";
  const std::string HoldsPosition = IncludesBoth + "struct s { position p; };";
  Sandbox Box;
};
} // namespace

TEST_F(StandardHeaders, DeclareNothingAboveTheirInclude) {
  EXPECT_EQ(sizesOf(R"(struct position;
template <class T> char (&probe(T *))[sizeof(T)];
char probe(...);
struct s { char c[sizeof probe((position *)0)]; };
)" + IncludesBoth),
            "s=1");
  Box.write("d.cpp", "struct s { vector<int> v; };\n" + IncludesBoth);
  EXPECT_THAT(Box.run("padlint -j1").Err, HasSubstr("'vector'"));
}

TEST_F(StandardHeaders, DeclareNothingForAFileThatLacksThem) {
  EXPECT_EQ(sizesOf(R"(#include <vector>
struct position;
template <class T> char (&probe(T *))[sizeof(T)];
char probe(...);
struct s { char c[sizeof probe((position *)0)]; };
)"),
            "s=1");
}

TEST_F(StandardHeaders, SeeTheMacrosThatComeBeforeThem) {
  EXPECT_EQ(sizesOf(HoldsPosition), "s=4");
  EXPECT_EQ(sizesOf(HoldsPosition, "-D_LARGE_FILES"), "s=16");
  EXPECT_EQ(sizesOf(HoldsPosition, "-DWIDE"), "s=16");
  EXPECT_EQ(sizesOf("#define WIDE\n" + HoldsPosition), "s=16");
  Box.write("system/config.h", "#define _LARGE_FILES\n");
  EXPECT_EQ(sizesOf(HoldsPosition, "-include config.h"), "s=16");
  EXPECT_EQ(sizesOf("#include <config.h>\n" + HoldsPosition), "s=16");
}

TEST_F(StandardHeaders, KeepTheOrderOfForcedIncludes) {
  Box.write("macros.h", "#define N 3\n");
  Box.write("prefix.h",
            "#ifndef N\n#define N 5\n#endif\nstruct s { char c[N]; };");
  EXPECT_EQ(sizesOf(IncludesBoth, "-imacros macros.h -include prefix.h"),
            "s=3");
}

TEST_F(StandardHeaders, SeeThePackingAroundThem) {
  EXPECT_EQ(sizesOf("#pragma pack(1)\n" + HoldsPosition), "s=3");
  EXPECT_EQ(sizesOf(HoldsPosition, "-fpack-struct"), "s=3");
}

TEST_F(StandardHeaders, DefineNothingBeforeTheyAreIncluded) {
  const std::string Buffer =
      "#ifndef BUFSIZ\n#define BUFSIZ 5\n#endif\nstruct s { char c[BUFSIZ]; };";
  EXPECT_EQ(sizesOf(IncludesBoth + Buffer), "s=64");
  EXPECT_EQ(sizesOf(Buffer + "\n" + IncludesBoth), "s=5");
  Box.write(
      "vendor/buffer.h",
      "#ifdef BUFSIZ\nusing unit = int;\n#else\nusing unit = char;\n#endif\n");
  EXPECT_EQ(
      sizesOf("#include <buffer.h>\n" + IncludesBoth + "struct s { unit u; };",
              "-isystem vendor"),
      "s=1");
}

TEST_F(StandardHeaders, GiveARecordOneLayoutWhetherPrecompiledOrNot) {
  Box.write("system/vector", R"(#pragma once
struct counter {
  struct { int low, high; } halves;
  union { int whole; struct { short left, right; }; };
};
)");
  Box.write("s.h", IncludesBoth + "struct s { char a; counter c; char b; };");
  Box.write("a.cpp", "#include \"s.h\"");
  EXPECT_EQ(sizesOf("#include \"s.h\""), "s=20");
  EXPECT_EQ(Box.run("padlint -j1").Out, Box.run("padlint --deep").Out);
  // The report merges equal layouts, but a shard holds each description.
  auto DescriptionsUnder = [&](const std::string &Flags) {
    const std::string Shard =
        Box.run("padlint --shard=1/1 --format=json " + Flags).Out;
    EXPECT_THAT(Shard, HasSubstr("counter::(struct of halves)"));
    return StringRef(Shard).count("\"counter\"");
  };
  EXPECT_EQ(DescriptionsUnder("-j1"), DescriptionsUnder("--deep"));
}

TEST_F(StandardHeaders, CountForTheCache) {
  Box.write("system/vector", "#pragma once\n#include <bits/element.h>\n");
  Box.write("system/bits/element.h", "using element = char;");
  Box.write("other/unrelated.h", "");
  EXPECT_EQ(
      sizesOf(IncludesBoth + "struct s { element e; };", "-isystem other"),
      "s=1");
  EXPECT_EQ(Box.sizes("-j1"), "s=1");
  Box.write("system/bits/element.h", "using element = short;");
  EXPECT_EQ(Box.sizes("-j1"), "s=2");
  Box.write("other/bits/element.h", "using element = int;");
  EXPECT_EQ(Box.sizes("-j1"), "s=4");
  EXPECT_EQ(Box.sizes("-j1 --no-cache"), "s=4");
}

} // namespace padlint
