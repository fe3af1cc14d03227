// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// What `fix --narrow` proves, and what it leaves to --allow=unproven.

#include "support/Sandbox.h"
#include <gmock/gmock.h>

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

namespace padlint {

/// Narrowing `kind` or `on` takes `s` from 24 bytes to 16.
static constexpr StringRef Enum =
    "enum way { UP, DOWN };\n"
    "struct s { void *p; int n; enum way kind; char c; };\n"
    "int use(struct s *v, int n) { v->n = n; v->kind = DOWN; return v->kind == "
    "UP; }\n";
static constexpr StringRef Flag =
    "struct s { void *p; int n; int on; char c; };\n"
    "int use(struct s *v, int n) { v->n = n; v->on = n > 1; return !v->on; }\n";

static std::string narrow(const Twine &Code, StringRef File,
                          StringRef Flags = "", StringRef Options = "") {
  const Sandbox Box;
  Box.write(File, Code.str());
  const Outcome Result =
      Box.run("padlint fix --narrow " + Options + " " + File + " -- " + Flags);
  EXPECT_LT(Result.Code, 2) << Result.Err;
  return Box.read(File);
}

static void expectUnchanged(StringRef Start, StringRef File,
                            std::initializer_list<StringRef> Uses) {
  for (const StringRef Use : Uses)
    EXPECT_EQ(narrow(Start + Use, File), (Start + Use).str());
}

TEST(Narrow, AnEnumTakesWholeBytes) {
  EXPECT_THAT(narrow(Enum, "a.c"), HasSubstr("enum way kind : 8;"));
  EXPECT_THAT(
      narrow("enum class way : int;\nenum class way { UP, DOWN = -1 };\n"
             "struct s { void *p; int n; way kind; char c; };",
             "a.cpp"),
      testing::StartsWith("enum class way : signed char;\n"
                          "enum class way : signed char {"));
}

TEST(Narrow, ABitFieldKeepsABitForMicrosoftsSign) {
  const StringRef Code = "enum way { UP, DOWN = 200 };\n"
                         "struct s { void *p; int n; enum way kind; char c; };";
  EXPECT_EQ(narrow(Code, "a.c"), Code.str());
  EXPECT_THAT(narrow(Code, "a.c", "", "--allow=unproven"),
              HasSubstr("kind : 16;"));
}

TEST(Narrow, ATruthValueBecomesBool) {
  EXPECT_THAT(narrow(Flag, "a.c"), HasSubstr(" _Bool on;"));
  EXPECT_THAT(narrow("#include <stdbool.h>\n" + Flag, "a.c"),
              HasSubstr(" bool on;"));
  EXPECT_THAT(narrow(Flag, "a.cpp"), HasSubstr(" bool on;"));
}

TEST(Narrow, ANumberIsNoTruthValue) {
  expectUnchanged(
      Flag, "a.c",
      {"void f(struct s *v) { v->on = 2; }",
       "#define DEPTH 1\nvoid f(struct s *v) { v->on = DEPTH; }",
       "void f(struct s *v, int n) { v->on = n; }",
       "void f(struct s *v) { v->on++; }",
       "void f(struct s *v, int n) { v->on = n = n > 1; }",
       "#define UNITS(x) (x)\nvoid f(struct s *v) { v->on = UNITS(1); }",
       "int f(struct s *v, int n) { return n < v->on; }",
       "int f(struct s *v) { switch (v->on) { default: return 1; } }",
       "int *f(struct s *v) { return &v->on; }",
       "int f(struct s *v) { __typeof__(v->on) n = 9; return n; }",
       R"(void *memset(void *, int, unsigned long);
          static void fill(void *p, int c, unsigned long n) { memset(p, c, n); }
          void f(struct s *v) { fill(v, 0xff, sizeof *v); })",
       "#if 0\nvoid f(void) { last()->on = 9; }\n#endif"});
}

TEST(Narrow, ATypeThatOtherCodeDeducesOrPrintsStays) {
  expectUnchanged(
      Flag, "a.cpp",
      {"auto f(s v) { return v.on; }",
       "int f(s v) { auto n = v.on; return n += 5; }",
       "void put(int), put(bool); void f(s v) { put(v.on); }",
       "template <class T> struct box {}; box<decltype(s::on)> b;"});
  expectUnchanged(
      Enum, "a.cpp",
      {"void put(int), put(unsigned char); void f(s v) { put(v.kind); }",
       "auto f(s v) { return static_cast<__underlying_type(way)>(v.kind); }",
       R"(template <class E> struct set { __underlying_type(E) bits; };
          set<way> all;)",
       "bool f(way w) { return static_cast<int>(w) >= 0; }",
       "void f(way w) {\nw = UP;\n#if 0\nprint(w);\n#endif\n}",
       "int bytes = sizeof(way);"});
}

TEST(Narrow, AnEnumThatMayGetOtherValuesStays) {
  for (const StringRef File : {"a.c", "a.cpp"})
    expectUnchanged(
        Enum, File,
        {"void f(struct s *v, int n) { v->kind = (enum way)n; }",
         R"(int scanf(const char *, ...);
            void f(enum way *w) { scanf("%u", w); })",
         "union u { int n; enum way w; };",
         "enum way ask(void); void f(struct s *v) { v->kind = ask(); }",
         R"(struct file { enum way w; };
            enum way f(char *p) { return ((struct file *)p)->w; })"});
}

TEST(Narrow, AnEnumStaysIfAnOmittedHeaderHasItsOwn) {
  const Sandbox Box;
  Box.write("a/way.h", Enum.split('\n').first);
  Box.write("b/way.h", "enum way { UP, DOWN = 999 };");
  Box.write("a.c",
            ("#include <way.h>\nint main(void) {}\n" + Enum.split('\n').second)
                .str());
  Box.writeDatabase({"cc -Ia -c a.c"});
  EXPECT_EQ(Box.output("padlint fix --narrow --diff"), "");
  EXPECT_THAT(Box.output("rm -r b; padlint fix --narrow --diff"),
              HasSubstr("kind : 8"));
}

TEST(Narrow, ConditionalEnumeratorsStay) {
  for (const StringRef Start :
       {"enum way { UP,\n#ifdef MORE\nFAR = 999,\n#endif\nDOWN };",
        "#define FIRST 1\nenum way { UP = FIRST, DOWN };"})
    expectUnchanged(Start, "a.cpp", {Enum.split('\n').second});
}

TEST(Narrow, TheEditIsValidWhereverTheFileIsRead) {
  EXPECT_EQ(narrow(Enum, "a.c", "-std=c89"), Enum.str());
  EXPECT_EQ(narrow(Flag, "a.c", "-std=c89"), Flag.str());
  EXPECT_EQ(narrow(Enum, "a.c", "-Wconversion"), Enum.str());
  EXPECT_THAT(narrow("#ifdef __cplusplus\n#endif\n" + Enum, "a.cpp"),
              AllOf(HasSubstr("enum way {"), HasSubstr("kind : 8;")));
}

TEST(Narrow, TwoFieldsShareAMemoryLocationOnlyWithLeave) {
  const StringRef Code =
      "enum way { UP, DOWN };\nstruct s { enum way in, out; };";
  EXPECT_EQ(narrow(Code, "a.c"), Code.str());
  EXPECT_THAT(narrow(Code, "a.c", "", "--allow=unproven"),
              HasSubstr("in : 8, out : 8;"));
}

TEST(Narrow, ANarrowerIntegerSaysWhatItAssumes) {
  const Sandbox Box;
  Box.write("a.c", "struct s { void *p; int n; int retries; char c; };\n"
                   "int use(struct s *v, int n) { v->n = n; v->retries = 3; "
                   "return v->retries; }");
  EXPECT_THAT(Box.output("padlint fix --narrow --diff a.c"),
              Not(HasSubstr("retries")));
  EXPECT_THAT(
      Box.output("padlint fix --narrow --allow=unproven --format=json a.c"),
      AllOf(HasSubstr(R"("code":"narrowed-field")"),
            HasSubstr(R"("proven":false)"),
            HasSubstr("it must never need more")));
  EXPECT_THAT(Box.read("a.c"), HasSubstr("signed char retries;"));
}

} // namespace padlint
