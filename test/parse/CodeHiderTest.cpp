// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The functions that one file has shown in a header are hidden from the next.

#include "support/Snippet.h"
#include "llvm/ADT/StringExtras.h"
#include <gmock/gmock.h>

namespace padlint {

static const std::string IncludeA = "#include \"a.h\"\n";

/// \p First is parsed before \p Main.
static Analysed parseSecond(const std::string &Header, const std::string &Main,
                            const std::string &First = IncludeA) {
  return analyse({.Code = Main,
                  .Flags = {"-fPIC"},
                  .Others = {{"a.h", Header}, {"first.c", First}},
                  .ServesManyFiles = true});
}

/// The sizes, and how many runs of Clang the second file took.
static std::string outcomeOfSecond(const std::string &Header,
                                   const std::string &Main,
                                   const std::string &First = IncludeA) {
  const Analysed Result = parseSecond(Header, Main, First);
  std::string Text;
  for (const Entry &E : Result.Linted.Results.Records)
    Text += formatv("{0}={1} ", E.Name, E.Size);
  return Text + "in " + std::to_string(Result.Attempts.size() - 1);
}

TEST(CodeHider, AFunctionThatTheFileNamesIsShownAtOnce) {
  EXPECT_EQ(outcomeOfSecond("char f(void); long unused(void);",
                            IncludeA + "struct s { __typeof__(f()) c; };"),
            "s=1 in 1");
}

TEST(CodeHider, NoFunctionIsTakenToReturnInt) {
  for (const std::string Declaration :
       {"extern char now(void);", "API(char)\nnow(void);",
        "SIZE(1) static char now(void) { return 0; }",
        "#define now my_now\nchar now(void);", "GETTER(no) GETTER(ho)",
        "long now(long) OVERLOAD;\nchar now(void) OVERLOAD;"})
    EXPECT_EQ(outcomeOfSecond(R"(#define API(type) extern type
#define SIZE(n) __attribute__((aligned(n)))
#define GETTER(name) static char name##w(void) { return 0; }
#define OVERLOAD __attribute__((overloadable))
#define RESULT __typeof__(now())
)" + Declaration,
                              IncludeA + "struct s { RESULT r; };"),
              "s=1 in 2")
        << Declaration;
}

TEST(CodeHider, AMacroMayMakeARecordInALaterFile) {
  EXPECT_EQ(
      outcomeOfSecond("static inline void f(void) { LOCAL; }",
                      "#define LOCAL struct s { char a, b; } v\n" + IncludeA,
                      "#define LOCAL\n" + IncludeA),
      "s=2 in 2");
}

TEST(CodeHider, AMacroMayKeepItsArgumentInALaterFile) {
  EXPECT_EQ(outcomeOfSecond(
                "static inline void f(void) { DEBUG(struct s { char a; } v;) }",
                "#define DEBUG(code) code\n" + IncludeA,
                "#define DEBUG(code)\n" + IncludeA),
            "s=1 in 1");
}

TEST(CodeHider, ANumberMayChooseAnotherMacroInALaterFile) {
  EXPECT_EQ(
      outcomeOfSecond(R"(#define JOIN(a, b) a##b
#define PICK(n) JOIN(MAKE_, n)
#define MAKE_0 void f(void)
#define MAKE_1 typedef short unit
PICK(MODE);)",
                      "#define MODE 1\n" + IncludeA + "struct s { unit u; };",
                      "#define MODE 0\n" + IncludeA),
      "s=2 in 2");
}

TEST(CodeHider, AMacroMayMakeAVariableInALaterFile) {
  const Analysed Result = parseSecond(
      "struct s { char a; long b; char c; };\nENTRY(port);",
      "#define ENTRY(name) extern volatile struct s name\n" + IncludeA,
      "#define ENTRY(name) void name(void)\n" + IncludeA);
  EXPECT_THAT(Result.findings(), testing::IsEmpty());
}

TEST(CodeHider, AListOfFunctionsMayBeFieldsElsewhere) {
  const std::string Entry = "#define ENTRY(name) char NAME(name)(void)\n";
  const std::string Both = Entry + "#define NAME(name) name\n" + IncludeA +
                           "#undef NAME\n#define NAME(name) (*name)\n";
  EXPECT_EQ(outcomeOfSecond("ENTRY(one);\nENTRY(two);",
                            Both + "struct s { char c;\n" + IncludeA + "};",
                            Both),
            "s=24 in 2");
}

TEST(CodeHider, LeavesNoAttributeBehind) {
  for (const std::string Gap : {" ", "\n", "\n#define BETWEEN\n"})
    EXPECT_EQ(outcomeOfSecond("#define ALIGN(n) __attribute__((aligned(n)))\n"
                              "ALIGN(8)" +
                                  Gap + "void f(void);\ntypedef char unit;",
                              IncludeA + "struct s { unit u; };"),
              "s=1 in 1");
}

TEST(CodeHider, AnAttributeThatAppearsLaterFindsItsFunction) {
  EXPECT_EQ(
      outcomeOfSecond(R"(#ifdef ALIGN
ALIGN(64)
#else
OTHER(g)
#endif
void f(void);
typedef char unit;)",
                      "#define ALIGN(n) __attribute__((aligned(n)))\n" +
                          IncludeA + "struct s { unit u; };",
                      "#define OTHER(name) void name(void);\n" + IncludeA),
      "s=1 in 2");
}

TEST(CodeHider, WhatLooksLikeAPrototypeMayBeMore) {
  auto OutcomeOf = [](const std::string &Code) {
    return outcomeOfSecond("#define OPEN struct s {\n#define aligned(n) "
                           "__attribute__((aligned(n)))\n" +
                               Code,
                           IncludeA + "struct t { struct s s; };");
  };
  EXPECT_EQ(OutcomeOf("OPEN char a; char b aligned(8); };"), "s=16 t=16 in 1");
  EXPECT_EQ(OutcomeOf("struct s { char a; } aligned(8) *f(void);"),
            "s=8 t=8 in 1");
  EXPECT_EQ(OutcomeOf("#define PACK _Pragma(\"pack(1)\")\nPACK void "
                      "f(void);\nstruct s { char a; int i; };"),
            "s=5 t=5 in 1");
}

TEST(CodeHider, AHeaderIsPublicThoughAMacroDefinesItsFunction) {
  const Analysed Result = parseSecond(
      "#define DEFINE(name) void get_##name(void) {}\nvoid get_it(void);",
      IncludeA + "DEFINE(it)");
  EXPECT_EQ(Result.Source.PublicHeaders.size(), 1U);
}

} // namespace padlint
