// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What `fix` writes: text in, text out.

#include "support/Sandbox.h"

namespace padlint {

static constexpr const char *Before = "struct S { char a; long l; char b; };\n";
static constexpr const char *After = "struct S { char a; char b; long l; };\n";

/// The text of \p Uses once the record before it is reordered to a, b, l.
static std::string fixUses(StringRef Uses, StringRef File = "main.c") {
  const std::string Result = fix(Before + Uses.str(), File);
  return StringRef(Result).starts_with(After)
             ? Result.substr(StringRef(After).size())
             : Result;
}

TEST(Definition, FieldsTakeTheirCommentsAlong) {
  EXPECT_EQ(fix("struct S { // about S\n  char a; // one\n  long l; /* two "
                "*/\n  /// Three.\n  _Alignas(2) char b; // three,\n           "
                "           // at length\n};"),
            "struct S { // about S\n  char a; // one\n  /// Three.\n  "
            "_Alignas(2) char b; // three,\n                      // at "
            "length\n  long l; /* two */\n};");
}

TEST(Definition, KeepsLineEndingsTabsAndEncoding) {
  EXPECT_EQ(fix("\xEF\xBB\xBFstruct S {\r\n\tchar a;\r\n\tlong l;\r\n\tchar b; "
                "// \xD6\xD0\r\n};\r\n"),
            "\xEF\xBB\xBFstruct S {\r\n\tchar a;\r\n\tchar b; // "
            "\xD6\xD0\r\n\tlong l;\r\n};\r\n");
}

TEST(Definition, KeepsBlankLinesBetweenFields) {
  EXPECT_EQ(fix("struct S {\n  char a;\n\n  long l;\n\n  char b;\n};"),
            "struct S {\n  char a;\n\n  char b;\n\n  long l;\n};");
}

TEST(Definition, SplitsDeclarators) {
  EXPECT_EQ(
      fix("struct S {\n  const char a, *p, b[2];\n};"),
      "struct S {\n  const char a;\n  const char b[2];\n  const char *p;\n};");
}

TEST(Definition, MovesMacrosAndConditionalsWhole) {
  EXPECT_EQ(fix("#define B char b;\nstruct S {\n  char a;\n#if 1\n  long "
                "l;\n#else\n  int i;\n#endif\n  B\n};"),
            "#define B char b;\nstruct S {\n  char a;\n  B\n#if 1\n  long "
            "l;\n#else\n  int i;\n#endif\n};");
}

TEST(Definition, KeepsAccess) {
  EXPECT_EQ(fix("class S {\npublic:\n  char a;\nprotected:\n  long "
                "l;\nprivate:\n  char b;\n  int f() { return b; }\n};",
                "main.cpp"),
            "class S {\npublic:\n  char a;\nprivate:\n  char b;\nprotected:\n  "
            "long l;\nprivate:\n  int f() { return b; }\n};");
}

TEST(Definition, NoFieldRisesAboveItsType) {
  EXPECT_EQ(fix("struct S {\n  char a;\n  long l;\n  long m;\n  using T = "
                "char;\n  T b;\n};",
                "main.cpp"),
            "struct S {\n  using T = char;\n  char a;\n  T b;\n  long l;\n  "
            "long m;\n};");
}

TEST(Definition, NamesThatAreMadeFromLineNumbersAreNoObstacle) {
  EXPECT_THAT(fix("struct S {\n  char a, *p, b;\n};\n#define JOIN(a, b) "
                  "a##b\n#define NAME(line) JOIN(n, line)\n"
                  "struct T { int NAME(__LINE__); };\nstruct NAME(__LINE__) { "
                  "int i; };"),
              testing::StartsWith("struct S {\n  char a;\n  char b;"));
}

TEST(Definition, SettlesNestedRecordsInOneRun) {
  const std::string Fixed =
      fix("struct S { char a; struct { char x; int y; char z; } n; long l; "
          "char b; };\nstruct S s = {1, {2, 3, 4}, 5, 6};");
  EXPECT_EQ(Fixed, "struct S { char a; char b; struct { char x; char z; int y; "
                   "} n; long l; };\nstruct S s = {1, 6, {2, 4, 3}, 5};");
  EXPECT_EQ(fix(Fixed), Fixed);
}

TEST(Definition, DeclaresBackingIvarsWithTheirOwnership) {
  const std::string Head =
      "__attribute__((objc_root_class)) @interface R { Class isa; } "
      "@end\ntypedef struct { float x, y, z; } V;\n"
      "@interface P : R { int i; }\n@property(weak) id o;\n@property V "
      "v;\n@end\n";
  EXPECT_EQ(fix(Head + "@implementation P\n@end", "main.m"),
            Head + "@implementation P {\n    V _v;\n}\n@end");
  const std::string Tail =
      "@interface S : B { int j; }\n@end\n@implementation S\n@end";
  EXPECT_THAT(fix("__attribute__((objc_root_class)) @interface B { Class isa; "
                  "}\n@property int i;\n@property(weak) id "
                  "o;\n@end\n@implementation B\n@end\n" +
                      Tail,
                  "main.m"),
              testing::HasSubstr("@implementation B {\n    __weak id _o;\n}"));
}

TEST(Initializers, PositionalValuesFollowTheirFields) {
  EXPECT_EQ(fixUses("struct S s = {1, 2, 3}, t[] = {{4, 5, 6}, 7, 8, 9};\nlong "
                    "f(void) { return (struct S){1, 2, 3}.l; }"),
            "struct S s = {1, 3, 2}, t[] = {{4, 6, 5}, 7, 9, 8};\nlong f(void) "
            "{ return (struct S){1, 3, 2}.l; }");
}

TEST(Initializers, CommentsFollowTheirValues) {
  EXPECT_EQ(
      fixUses("struct S s = {\n  1, // a\n  2, // l\n  /* b */ 3 // last\n};"),
      "struct S s = {\n  1, // a\n  /* b */ 3, // last\n  2 // l\n};");
}

TEST(Initializers, CommentsSurviveOtherStyles) {
  EXPECT_EQ(fixUses("struct S s = { 1 // a\n  , 2 // l\n  , 3 // b\n};"),
            "struct S s = { 1 // a\n  , 3 // b\n  , 2 // l\n};");
  EXPECT_EQ(fixUses("struct S s = {\n  1,\n  2, 3 // the rest\n};"),
            "struct S s = {\n  1,\n  3, 2 // the rest\n};");
  EXPECT_EQ(
      fix("struct S {\n  char a;\n  ///< A.\n  long l;\n  ///< L.\n  char "
          "b;\n};"),
      "struct S {\n  char a;\n  ///< A.\n  char b;\n  long l;\n  ///< L.\n};");
}

TEST(Initializers, PartialListsNameTheirFieldsInC) {
  EXPECT_EQ(
      fixUses("struct S s = {1, 2}, t = {.l = 2, 3}, u[2] = {1, 2, 3, 4, 5};"),
      "struct S s = {.a = 1, .l = 2}, t = {.l = 2, .b = 3}, u[2] = {1, 3, 2, "
      "{.a = 4, .l = 5}};");
}

TEST(Initializers, ThoseThatDoNotDependOnOrderStay) {
  const std::string Uses =
      "struct S s = {0}, t = {}, u = {.b = 1, .l = 2}, v[2] = {0}, w = {1};";
  EXPECT_EQ(fixUses(Uses), Uses);
}

TEST(Initializers, AMacrosListIsMendedInItsDefinition) {
  EXPECT_EQ(fixUses("#define S_(x, y) { x, y, \\\n 3 }\nstruct S s = S_(1, 2), "
                    "t = S_(4, 5);"),
            "#define S_(x, y) { x, 3, \\\n y }\nstruct S s = S_(1, 2), t = "
            "S_(4, 5);");
}

TEST(Initializers, EveryFormOfCXX) {
  EXPECT_EQ(fixUses("template <int, int> int n;\nS s{1, n<1, 2>}, t{.l = 2, .b "
                    "= 3}, u(1, 2, 3);\nvoid f() { auto [x, y, z] = s; }",
                    "main.cpp"),
            "template <int, int> int n;\nS s{1, {}, n<1, 2>}, t{.b = 3, .l = "
            "2}, u(1, 3, 2);\nvoid f() { auto [x, z, y] = s; }");
}

TEST(Initializers, ConstructorsFollowTheNewOrder) {
  EXPECT_EQ(fix("struct B {};\nstruct S : B {\n  S() : B(), a(1), l{2}, b(3) "
                "{}\n  char a;\n  long l;\n  char b;\n};",
                "main.cpp"),
            "struct B {};\nstruct S : B {\n  S() : B(), a(1), b(3), l{2} {}\n  "
            "char a;\n  char b;\n  long l;\n};");
}

TEST(Initializers, SideEffectsKeepTheirOrder) {
  EXPECT_EQ(fix(std::string(Before) +
                "int f(void); void g(void) { struct S s = {1, f(), f()}; }"),
            "struct S { long l; char a; char b; };\nint f(void); void g(void) "
            "{ struct S s = {f(), 1, f()}; }");
}

TEST(Definition, NoBlankLinesPileUp) {
  for (const StringRef Text :
       {"struct S {\n  char a;\n\n  long l;\n  long m;\n  long n;\n\n  char "
        "b;\n  char c;\n\n  long o;\n  long p;\n  long q;\n};\n",
        "struct S {\n  char a;\n\n  long l;\n  long m;\n  long n;\n\n  char "
        "b;\n\n  char c;\n\n  long o;\n  long p;\n  long q;\n};\n",
        "struct S {\n  char a;\n\n  long l;\n  long m;\n  long n;\n\n  char "
        "b;\n\n  char c;\n};\n",
        "struct S {\n  char a;\n\n  long l;\n  long m;\n  long n;\n\n  char "
        "b;\n  char c;\n};\n"}) {
    const std::string Fixed = fix(Text);
    EXPECT_NE(Fixed, Text);
    EXPECT_THAT(Fixed,
                testing::Not(testing::ContainsRegex("refused|\n\n\n|\n\n\\}")))
        << Text.str();
  }
}

TEST(Definition, ACommentThatRunsOnMovesWhole) {
  EXPECT_THAT(
      fix("struct S {\n\tchar a;\n\tlong l;\n\tchar b; // set once\n\t\t// it "
          "is open\n\tlong m;\n};\n"),
      testing::HasSubstr("char b; // set once\n\t\t// it is open\n\tlong l;"));
}

TEST(Edits, AHeadingStaysOverItsFields) {
  EXPECT_EQ(fix(R"(struct S {
  /* Identity */
  char kind;
  long id;

  /* Timers */
  char armed;
  long start;
  long end;
};
)"),
            R"(struct S {
  /* Identity */
  char kind;

  /* Timers */
  char armed;

  /* Identity */
  long id;

  /* Timers */
  long start;
  long end;
};
)");
}

TEST(Edits, ADoxygenGroupStaysAroundItsFields) {
  EXPECT_EQ(fix(R"(struct S {
  /** @name State
   * @{ */
  char a;
  long l;
  char b;
  /** @} */
};
)"),
            R"(struct S {
  /** @name State
   * @{ */
  char a;
  char b;
  long l;
  /** @} */
};
)");
}

} // namespace padlint
