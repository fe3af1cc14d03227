// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The uses that stop `fix`, or pin some fields, and their harmless look-
/// alikes.

#include "support/Sandbox.h"

namespace padlint {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

static std::string fixWith(StringRef Uses, StringRef File = "main.c") {
  return fix(
      "struct S { char a; long l; char b; };\n#include <stddef.h>\n#include "
      "<stdio.h>\n#include <stdlib.h>\n#include <string.h>\n" +
          Uses.str(),
      File);
}

static auto isRefused(const std::string &Reason) {
  return AllOf(StartsWith("refused: "), HasSubstr(Reason));
}

static auto isFixed() {
  return StartsWith("struct S { char a; char b; long l; };");
}

TEST(Refusal, BytesThatLeaveTheProgram) {
  EXPECT_THAT(
      fixWith("void f(struct S *s) { fwrite(s, sizeof *s, 1, stdout); }"),
      AllOf(isRefused("fwrite"), HasSubstr("main.c:6:23: note")));
  EXPECT_THAT(fixWith("struct O { struct S s[2]; }; int ioctl(int, int, ...); "
                      "void f(struct O *o) { ioctl(0, 1, o); }"),
              isRefused("inside 'O'"));
  EXPECT_THAT(fixWith("void save(const void *, size_t); void f(struct S s) { "
                      "save(&s, sizeof s); }"),
              isRefused("save"));
  EXPECT_THAT(
      fixWith("void f(struct S *s) { fwrite(&s->l, sizeof s->l, 1, stdout); }"),
      isFixed());
}

TEST(Refusal, BytesInAnIovec) {
  const std::string Types =
      "struct iovec { void *iov_base; size_t iov_len; }; struct Slot { void "
      "*p; size_t n; }; ";
  EXPECT_THAT(fixWith(Types + "void f(struct S *s, struct iovec *v) { "
                              "v->iov_base = s; }"),
              isRefused("iovec"));
  EXPECT_THAT(fixWith(Types + "void f(struct S *s, size_t n) { struct iovec v "
                              "= {s, n}; }"),
              isRefused("iovec"));
  EXPECT_THAT(fixWith(Types + "void f(struct S *s, size_t n) { struct Slot v = "
                              "{s, n}; }"),
              isFixed());
}

TEST(Refusal, ViewsOfTheBytes) {
  EXPECT_THAT(
      fixWith("long f(char *buffer) { return ((struct S *)buffer)->l; }"),
      isRefused("byte buffer"));
  EXPECT_THAT(fixWith("int f(struct S *s) { return ((unsigned char *)s)[8]; }"),
              isRefused("read as bytes"));
  EXPECT_THAT(
      fixWith("void f(struct S *s, char *to) { memcpy(to, s, sizeof *s); }"),
      isRefused("byte buffer"));
  EXPECT_THAT(fixWith("union U { struct S s; char raw[24]; };"),
              isRefused("'raw'"));
  EXPECT_THAT(
      fixWith("long f(void) { return ((volatile struct S *)0x40001000)->l; }"),
      isRefused("fixed address"));
  EXPECT_THAT(fixWith("struct T { long x[3]; }; T f(S s) { return "
                      "__builtin_bit_cast(T, s); }",
                      "main.cpp"),
              isRefused("bit_cast"));
}

TEST(Refusal, RunsOfFields) {
  EXPECT_THAT(
      fixWith("void f(struct S *s) { memset(s, 0, offsetof(struct S, b)); }"),
      isRefused("offset of 'b'"));
  EXPECT_THAT(fixWith("void f(struct S *s) { memset(&s->l, 0, 9); }"),
              isRefused("runs from 'l'"));
  EXPECT_THAT(fixWith("void f(struct S *s) { memset(s, 0, 24); }"),
              isRefused("not its size"));
  EXPECT_THAT(fixWith("long f(struct S *s) { return (&s->l)[1]; }"),
              isRefused("pointer arithmetic"));
}

TEST(Refusal, WholeObjectsAndContainerOfAreHarmless) {
  EXPECT_THAT(
      fixWith(
          "struct S *f(long *l, struct S *t) { struct S *s = malloc(sizeof "
          "*s); memset(s, 0, sizeof *s); memcpy(t, s, sizeof *s); free(s);\n"
          "return (struct S *)((char *)l - offsetof(struct S, l)); }"),
      isFixed());
}

TEST(Refusal, InitializersThatCannotBeMended) {
  EXPECT_THAT(fixWith("#if 0\nstruct S s = {1, 2, 3};\n#endif"),
              isRefused("inactive #if"));
  EXPECT_THAT(
      fixWith("struct S s[] = {{1, 2, 3},\n#if 0\n{4, 5, 6},\n#endif\n};"),
      isRefused("inactive #if"));
  EXPECT_THAT(fixWith("#if 0\nstruct S s = {.l = 2};\nstruct S *f(struct S t) "
                      "{ return 0; }\n#endif"),
              isFixed());
  EXPECT_THAT(fixWith("#define TWO 1, 2\nstruct S s[] = {TWO, 3};"),
              isRefused("several values"));
  EXPECT_THAT(fixWith("#define ALL {1, 2, 3}\nstruct T { int x, y, z; } t = "
                      "ALL; struct S s = ALL;"),
              isRefused("another record"));
  EXPECT_THAT(
      fixWith("template <class T> S f(T t) { return {t, t, t}; }", "main.cpp"),
      isRefused("never instantiated"));
  EXPECT_THAT(
      fixWith("#include <memory>\nauto s = std::make_unique<S>(1, 2, 3);",
              "main.cpp"),
      isRefused("cannot be edited"));
  EXPECT_THAT(
      fixWith("int f(void); void g(void) { struct S s = {f(), f(), f()}; }"),
      isRefused("side effects"));
}

TEST(Refusal, InitializersInTextThatIsNotCompiled) {
  for (const StringRef Use :
       {"#if 0\n#define I {7, 8}\n#else\n#define I {1, 2}\n#endif\nS s = I;",
        "#define MAKE(x) ((struct S){x, 2, 3})", "#define S_INIT {1, 2, 3}",
        "S f() {\n#if 0\nreturn {4, 5, 6};\n#endif\nreturn {}; }",
        "void f(S s) {\n#if 0\nauto [x, y, z] = s;\n#endif\n}",
        "#if 0\ntypedef struct S T; T t = {1, 2, 3};\n#endif",
        "#if 0\nS::S() : a(1), l(2), b(l) {}\n#endif"})
    EXPECT_THAT(fixWith(Use, "main.cpp"), isRefused("inactive #if"))
        << Use.str();
}

TEST(Refusal, AValueAsATemplatesArgument) {
  EXPECT_THAT(
      fixWith(
          "template <S s> long f() { return s.l; } long l = f<S{1, 2, 3}>();",
          "main.cpp"),
      isRefused("template's argument"));
}

TEST(Refusal, BytesByWayOfSomethingElse) {
  EXPECT_THAT(fixWith("void *mmap(int); long f(void) { void *m = mmap(0); "
                      "struct S *s = m; return s->l; }"),
              isRefused("mmap"));
  EXPECT_THAT(
      fixWith("void f(struct S *s) { void *p = &s->l; memset(p, 0, 9); }"),
      isRefused("runs from 'l'"));
  EXPECT_THAT(
      fixWith(
          "void clear(void *, int); void f(struct S *s) { clear(&s->l, 9); }"),
      isRefused("may run from 'l'"));
  EXPECT_THAT(fixWith("struct Span { void *p; size_t n; }; struct S s; struct "
                      "Span all = {&s, sizeof s};"),
              isRefused("with its size"));
  EXPECT_THAT(fix("struct S { char a; long l; char b; };\n@interface D\n- "
                  "(const void *)bytes;\n@end\nlong f(D *d) { const struct S "
                  "*s = [d bytes]; return s->l; }",
                  "main.m"),
              isRefused("byte buffer"));
}

TEST(Pin, FieldsThatOneMacroGivesValuesTo) {
  EXPECT_THAT(fixWith("#define TWO 2, 3\nstruct S s = {1, TWO};"),
              AllOf(StartsWith("struct S { long l; char b; char a; };"),
                    HasSubstr("s = {TWO, 1};")));
}

TEST(Pin, AValueThatReadsAnEarlierField) {
  EXPECT_THAT(fixWith("S s = {1, 2, (char)s.l};", "main.cpp"),
              StartsWith("struct S { long l; char a; char b; };"));
}

TEST(Pin, FieldsThatMayBeReadAsAnArray) {
  EXPECT_THAT(
      fix("struct S { char a; double b; float x, y, z; double w; char c; "
          "};\nvoid draw(float *); void f(struct S *s) { draw(&s->x); }"),
      HasSubstr("float x, y, z;"));
}

TEST(Refusal, ADefaultedOrdering) {
  EXPECT_THAT(fix("#include <compare>\nstruct S { char a; long l; char b; auto "
                  "operator<=>(const S &) const = default; };",
                  "main.cpp"),
              isRefused("<=>"));
}

TEST(Refusal, TheCheckAfterEditingCatchesWhatTheSearchMisses) {
  EXPECT_THAT(
      fixWith("typedef char big_enough[sizeof(struct S) > 20 ? 1 : -1];"),
      isRefused("does not compile"));
}

TEST(Refusal, FilesThatAreNotOursToEdit) {
  EXPECT_THAT(
      fix("/* Generated by a tool. Do not edit. */\n" + std::string(Wasteful)),
      isRefused("generated"));
  EXPECT_THAT(fix("#line 1 \"sample.in\"\n" + std::string(Wasteful)),
              isRefused("generated"));
  EXPECT_THAT(fix(Wasteful, "third_party/lib.c"), isRefused("vendored"));
  EXPECT_THAT(fix("#define MAKE struct S { char a; long l; char b; };\nMAKE"),
              isRefused("macro"));
}

TEST(Pin, ACastToTheFirstMember) {
  EXPECT_THAT(
      fix("struct H { char c; }; struct S { struct H h; long l; char rest[1]; "
          "};\nstruct H *f(struct S *s) { return (struct H *)s; }"),
      isRefused("first member"));
}

TEST(Pin, ASharedInitialSequence) {
  const std::string Types = "struct A { char tag; long id; };\nstruct S { char "
                            "tag; long id; int x; long y; int z; };\n";
  for (const StringRef Use :
       {"union U { struct A a; struct S s; };",
        "struct A *f(struct S *s) { return (struct A *)s; }"})
    EXPECT_THAT(
        fix(Types + Use.str()),
        HasSubstr("struct S { char tag; long id; int x; int z; long y; };"))
        << Use.str();
}

TEST(Pin, ATrailingArrayThatIsGivenMoreRoom) {
  EXPECT_THAT(fix("void *malloc(unsigned long);\nstruct S { int n; long l; "
                  "char name[4]; };\nvoid *f(int n) { return "
                  "malloc(sizeof(struct S) + n); }"),
              StartsWith("void *malloc(unsigned long);\nstruct S { long l; int "
                         "n; char name[4]; };"));
}

} // namespace padlint
