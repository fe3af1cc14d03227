// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Generated projects have the same records with the shortcuts as without.

#include "generator/Generator.h"
#include "support/Snippet.h"
#include "llvm/ADT/StringExtras.h"
#include <gmock/gmock.h>

namespace padlint {

static constexpr StringRef TrickyMacros = R"c(#define UNIT char
#define LOCAL(n) struct n { char a; UNIT b; } v
#ifdef __cplusplus
#define SINGLE(n) [] { struct n { UNIT a; }; return sizeof(n); }()
#else
#define SINGLE(n) sizeof(struct n { UNIT a; })
#endif
#define PASTE(a, b) a##b
#define PACK _Pragma("pack(2)")
#define NEXT __COUNTER__
#define CLOSE }
#define LATE(n) 0
#define GETTER(n) static inline UNIT n##_get(void) { return NEXT; }
#define ALIGN(n) __attribute__((aligned(n)))
#ifdef WIDE
#define ENTRY(n) struct n { long a, b; }
#else
#define ENTRY(n) int n(void)
#endif
)c";

/// Each is valid anywhere at file scope, once `@` is a new name.
static constexpr std::array<StringRef, 39> TrickyPieces{
    "struct @ { char a; long b; UNIT c; };",
    "struct @ { char a; long b; UNIT c; };",
    "static inline int @(int x) { return x + 1; }",
    "extern int @(int);",
    "static int @[] = {1, 2, 3};",
    "GETTER(@)",
    "GETTER(@a) GETTER(@b)\n#ifdef OWN\n"
    "struct @s { __typeof__(PASTE(@b, _get)()) c; };\n#endif",
    "ENTRY(@);",
    "ALIGN(16)\nint @(void);\ntypedef char @t;\nstruct @s { @t c; };",
    "struct @s { char a; } ALIGN(4) *@p;",
    "#define @m(n) struct n { char a, b; }; static inline int n##f(void) { "
    "return NEXT; }\n@m(@s)",
    "static inline void @(void) {\n#ifdef WIDE\nLOCAL(@s);\n#endif\n}",
    "static inline void @(void) { struct @s { char a; int b; } v; }",
    "static inline void @(void) { LOCAL(@s); }",
    "static inline void @(void) { PASTE(LO, CAL)(@s); }",
    "static inline int @(void) { return LATE(@s); }",
    "#undef LATE\n#define LATE(n) SINGLE(n)",
    "static int @ = SINGLE(@s);",
    "static inline void @(void) {\n#pragma pack(1)\n}",
    "static inline void @(void) { PACK }",
    "#pragma pack()",
    "static inline int @(void) { return __COUNTER__; }",
    "static inline int @(void) { return NEXT; }",
    "static int @ = NEXT;",
    "struct @ { char c[NEXT + 1]; };",
    "static inline void @(void) {\n#undef UNIT\n#define UNIT int\n}",
    "#undef UNIT\n#define UNIT short",
    "static inline void @(void) { CLOSE\nstruct @s { char a; };",
    "static inline void @(int x) {\n#if 1\nif (x) {\n#else\nif (!x) "
    "{\n#endif\n}}",
    "static inline char @(void) { return '}'; }\n"
    "struct @s { __typeof__(@()) c; };",
    "extern short @(void);\nstruct @s { char c[sizeof @()]; };",
    "static const int @ = 3;\n"
    "struct @s { char c[__builtin_constant_p(@) ? 2 : 5]; };",
    "static const char @[] = {1, 2, 3};\nstruct @s { char c[sizeof @]; };",
    "enum { @a, @b = @a + 4 };\nstruct @s { char c[@b]; };",
    "#ifdef WIDE\nstruct @ { long a; };\n#else\nstruct @ { int a; };\n#endif",
    "#ifdef __cplusplus\ntemplate <class T> struct @t { T a; };\n"
    "inline void @() { @t<UNIT> v; }\n#endif",
    "#ifdef __cplusplus\ntemplate <class T> void @f() { struct l { T a, b; } "
    "v; }\ninline void @() { @f<UNIT>(); }\n#endif",
    "#ifdef __cplusplus\nconstexpr int @() { return 3; }\n"
    "struct @s { char c[@()]; };\n#endif",
    "#ifdef __cplusplus\ninline auto @() { return UNIT(); }\n"
    "struct @s { decltype(@()) c; };\n#endif"};

static std::string writePieces(Dice &Random, const Twine &Prefix) {
  std::string Text;
  for (unsigned Count = Random.below(7); Count; --Count)
    Text += llvm::join(llvm::split(Random.pick(TrickyPieces), '@'),
                       (Prefix + Twine(Count)).str()) +
            "\n";
  return Text;
}

/// Most files start with the same header, which is then precompiled.
static Snippet writeProject(uint64_t Seed) {
  Dice Random(Seed);
  const StringRef Extension = Seed % 4 ? ".c" : ".cpp";
  Snippet Project{.Code = "", .File = "main" + Extension.str()};
  // This one is never precompiled, so its code may be hidden.
  Project.Others["last.h"] = writePieces(Random, "last");
  Project.Others["common.h"] =
      "#pragma once\n" + TrickyMacros.str() + writePieces(Random, "common");
  Project.Others["other.h"] =
      "#pragma once\n#include \"common.h\"\n" + writePieces(Random, "other");
  for (const char Name : StringRef("abcdef"))
    Project.Others[Name + Extension.str()] =
        Random.pick({"", "", "", "", "#define WIDE\n", "#define OWN\n",
                     "#pragma pack(4)\n", "int early = __COUNTER__;\n"}) +
        Random.pick({"#include \"common.h\"\n", "#include \"other.h\"\n"}) +
        writePieces(Random, Twine(Name) + "x") +
        Random.pick({"", "#include \"other.h\"\n"}) + "#include \"last.h\"\n" +
        writePieces(Random, Twine(Name) + "y");
  return Project;
}

static std::vector<std::string> describeLayouts(const Analysed &Result) {
  std::vector<std::string> Layouts;
  for (const Entry &E : Result.Linted.Results.Records)
    Layouts.push_back(formatv("{0}:{1} {2} {3}/{4}", E.Where.File, E.Where.Line,
                              E.Name, E.Size, E.Align));
  return Layouts;
}

TEST(ShortcutsProperty, TheRecordsAreThoseOfADeepRun) {
  std::set<std::string> Strategies;
  for (uint64_t Seed = 0; Seed < 60; ++Seed) {
    Snippet Project = writeProject(Seed);
    Project.ServesManyFiles = true;
    const Analysed Quick = analyse(Project);
    Project.Deep = true;
    ASSERT_EQ(describeLayouts(Quick), describeLayouts(analyse(Project)))
        << "seed " << Seed << testing::PrintToString(Project.Others);
    Strategies.insert(Quick.Attempts.begin(), Quick.Attempts.end());
  }
  EXPECT_THAT(Strategies, testing::Contains("hide-code"));
}

} // namespace padlint
