// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The code that the database's configurations leave out.

#include "support/Fixes.h"

namespace padlint {

using testing::AllOf;
using testing::HasSubstr;

TEST(Unseen, ABranchThatParsesIsMended) {
  for (const StringRef Use :
       {"#ifdef OTHER\nstruct S *p, s = {1, 2, 3};\n#endif",
        "#define ALL {1, 2, 3}\n#if defined(A) && !defined(B)\nstruct S s = "
        "ALL;\n#endif",
        "struct S s =\n#ifndef OTHER\n{0};\n#else\n{1, 2, 3};\n#endif",
        "struct S s[] = {{0},\n#if OTHER\n{1, 2, 3},\n#endif\n};",
        "#include <assert.h>\nint ok(struct S s) { return s.a; } void f(void) "
        "{ assert(ok((struct S){1, 2, 3})); }"})
    EXPECT_THAT(fixWith(Use, "main.c", "-DNDEBUG"),
                AllOf(isFixed(), HasSubstr("{1, 3, 2}")))
        << Use.str();
}

TEST(Unseen, ABranchThatParsesIsFollowed) {
  EXPECT_THAT(
      fixWith("static void put(void *p) { fwrite(p, 24, 1, stdout); }\nvoid "
              "f(struct S *s) {\n#ifdef OTHER\nput(s);\n#endif\n}"),
      isRefused("'fwrite'"));
}

TEST(Unseen, WhatCannotBeParsedIsRefused) {
  for (const auto &[Use, Why] :
       std::initializer_list<std::pair<StringRef, std::string>>{
           {"#if 0\n#define I {7, 8}\n#else\n#define I {1, 2}\n#endif\nS s = "
            "I;",
            "inactive #if"},
           {"#define MAKE(x) ((struct S){x, 2, 3})", "never used"},
           {"#define DEFAULTS {1, 2, 3}", "never used"},
           {"S f() {\n#if 0\nreturn {4, 5, 6};\n#endif\nreturn {}; }",
            "inactive #if"},
           {"void f(S s) {\n#if 0\nauto [x, y, z] = s;\n#endif\n}",
            "inactive #if"},
           {"#if 0\ntypedef struct S T; T t = {1, 2, 3};\n#endif",
            "inactive #if"},
           {"#if 0\nS::S() : a(1), l(2), b(l) {}\n#endif", "has a constructor"},
           {"#ifdef _WIN32\n#include <windows.h>\nvoid f(S *s) { WriteFile(0, "
            "s, 24); }\n#endif",
            "may lose its type"},
           {"#define DROP(x)\nvoid g(S); void f() { DROP(g({1, 2, 3})); }",
            "its macro drops"},
           {"static void g(S) {} template <class T> void f(T t) { g({1, t, "
            "3}); }",
            "never instantiated"},
           {"template <class T> void f(T &t) { if constexpr (sizeof(T) > 99) t "
            "= {1, 2, 3}; } void g(S s) { f(s); }",
            "discards"}})
    EXPECT_THAT(fixWith(Use, "main.cpp"), isRefused(Why)) << Use.str();
}

TEST(Unseen, OnlyTheRecordsThatItMayTouchAreRefused) {
  for (const StringRef Use :
       {"#if 0\nint f(int n, struct S *S)\n{\n  if (S->a) { return n; }\n  "
        "return 0;\n}\n#endif",
        "struct T { int x, y; };\n#if 0\nstruct T t = {1, 2}; void f(struct S "
        "*s) { int n[] = {s->a, 2}; }\n#endif",
        "#if 0\nvoid f(struct S *s) { memset(s, 0, sizeof *s); report(s->l); "
        "free(s); }\n#endif"})
    EXPECT_THAT(fixWith(Use), isFixed()) << Use.str();
}

TEST(Unseen, AFileThatTheDatabaseOmitsIsMendedOrRefused) {
  const Sandbox Box;
  Box.write("s.h", Wasteful);
  Box.write("a.c", "#include \"s.h\"");
  Box.writeDatabase({"cc -c a.c"});
  Box.write("test/all.h", "#include \"../s.h\"");
  Box.write(
      "test/t.c",
      "#include <absent.h>\n#include \"all.h\"\nstruct sample s = {1, 2, 3};");
  EXPECT_THAT(Box.run("padlint fix").Out,
              AllOf(HasSubstr("the database omits"), HasSubstr("test/t.c:3")));
  Box.output("sed -i 1d test/t.c; padlint fix");
  EXPECT_THAT(Box.read("test/t.c"), HasSubstr("{1, 3, 2}"));
}

TEST(Unseen, WhatAnOmittedFileCallsIsTakenToBeInAnother) {
  const Sandbox Box;
  Box.write("s.h", Wasteful);
  Box.write("a.c", "#include \"s.h\"");
  Box.writeDatabase({"cc -c a.c"});
  Box.write("port.c", R"(#include "s.h"
struct sample first = {1, 2, 3};
void each(struct sample *, void (*)(struct sample *));
static void visit(struct sample *s) { (void)s; }
void (*pick(void))(struct sample *);
void start(int own) {
  void (*step)(struct sample *) = own ? visit : pick();
  each(&first, visit);
  step(&first);
}
)");
  Box.output("padlint fix");
  EXPECT_THAT(Box.read("port.c"), HasSubstr("{1, 3, 2}"));
}

TEST(Unseen, AnAssemblyFileThatNamesAVariable) {
  const Sandbox Box;
  Box.write("a.c", std::string(Wasteful) + "struct sample current;");
  Box.write("boot/entry.S", "movq current+8(%rip), %rax");
  Box.writeDatabase({"cc -c a.c", "cc -c boot/entry.S"});
  EXPECT_THAT(Box.run("padlint fix").Out,
              HasSubstr("assembly code can reach it"));
}

} // namespace padlint
