// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Where an address may go, and where it may not.

#include "support/Fixes.h"

namespace padlint {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Each is some code, and a part of the reason for which it is refused.
static void
expectRefused(std::initializer_list<std::pair<StringRef, StringRef>> Cases,
              StringRef File = "main.c") {
  for (const auto &[Uses, Why] : Cases)
    EXPECT_THAT(fixWith(Uses, File), isRefused(Why.str())) << Uses.str();
}

static void expectFixed(std::initializer_list<StringRef> Cases,
                        StringRef File = "main.c") {
  for (const StringRef Uses : Cases)
    EXPECT_THAT(fixWith(Uses, File), isFixed()) << Uses.str();
}

TEST(Flow, ARefusalShowsEachStep) {
  EXPECT_EQ(fixWith("struct Box { void *data; } box;\n"
                    "void keep(void *p) { box.data = p; }\n"
                    "void flush(void) { fwrite(box.data, 24, 1, stdout); }\n"
                    "void f(struct S *s) { keep(s); }"),
            "refused: main.c:1:8: warning: refused 'S': 'fwrite' depends on "
            "its bytes\n"
            "main.c:9:28: note: its address loses its type here\n"
            "main.c:9:23: note: it is passed to 'keep'\n"
            "main.c:7:31: note: it is stored in 'data'\n"
            "main.c:8:20: note: because of this\n");
}

TEST(Flow, ANumberAfterAFieldsAddressNeedBeNoLength) {
  const std::string Call = "void f(struct S *s) { set(&s->l, 12); }";
  expectFixed({"static void set(long *p, int most) { *p = most; }" + Call});
  expectRefused(
      {{"static void set(long *p, int n) { while (n--) p[n] = 0; }" + Call,
        "'l' is given with a length"},
       {"static void set(long *p, int n) { while (n--) *p++ = 0; }" + Call,
        "'l' is given with a length"}});
}

TEST(Flow, BytesThatLeaveTheProgram) {
  expectRefused({
      {"static void write_freelist(void *p, size_t n) { fwrite(p, 1, n, "
       "stdout); } void f(struct S *s) { write_freelist(s, sizeof *s); }",
       "'fwrite'"},
      {"struct O { struct S s[2]; }; int ioctl(int, int, ...); void f(struct O "
       "*o) { ioctl(0, 1, o); }",
       "inside 'O'"},
      {"struct O { struct S *s; }; void submit(struct O *); void f(struct O "
       "*o) { submit(o); }",
       "by way of a pointer in 'O'"},
      {"void draw(struct S); void f(struct S s) { draw(s); }", "'draw'"},
      {"static size_t kept; void f(struct S *s) { kept = (size_t)s; } void "
       "g(void) { fwrite((void *)kept, 24, 1, stdout); }",
       "stored in 'kept'"},
      {"static void put(const void *p, size_t n) { fwrite(p, 1, n, stdout); "
       "}\nstruct Ops { void (*emit)(const void *, size_t); } ops = {put}; "
       "void f(struct S *s) { ops.emit(s, sizeof *s); }",
       "passed to 'put'"},
      {"static void put(const void *p, size_t n) { fwrite(p, 1, n, stdout); "
       "}\nstatic void get(struct S *s, void **out) { *out = s; } void "
       "f(struct S *s) { void *p; get(s, &p); put(p, 24); }",
       "'fwrite'"},
      {"static void put(const void *p, size_t n) { fwrite(p, 1, n, stdout); "
       "}\n#include <stdarg.h>\nstatic void all(int n, ...) { va_list a; "
       "va_start(a, n); put(va_arg(a, void *), n); } void f(struct S *s) { "
       "all(24, s); }",
       "'va_list'"},
      {"#include <sys/uio.h>\nvoid f(struct S *s, struct iovec *v) { "
       "v->iov_base = s; }",
       "stored in 'iov_base'"},
      {"struct Span { void *p; size_t n; }; struct S s; struct Span all = {&s, "
       "sizeof s};",
       "only code out of sight reads"},
      {"void f(struct S *s, void (*emit)(void *, size_t)) { emit(s, sizeof "
       "*s); }",
       "never sets"},
      {"void f(struct S *s) { __asm__(\"incq 8(%0)\" : : \"r\"(s)); }",
       "assembly"},
      {R"(struct S frame; __asm__(".text\npeek: movq frame+8(%rip), %rax");)",
       "assembly"},
      {"extern struct S placed; long f(void) { return placed.l; }",
       "defines 'placed'"},
  });
}

TEST(Flow, ReadersOfBytes) {
  expectRefused({
      {"int f(struct S *s) { return ((unsigned char *)s)[8]; }", "as bytes"},
      {"static int sum(const void *p) { const int *w = p; int t = 0; for (int "
       "i = 0; i < 6; ++i) t += w[i]; return t; } int f(struct S *s) { return "
       "sum(s); }",
       "as bytes"},
      {"int f(struct S *s, struct S *t) { return memcmp(s, t, sizeof *s) < 0; "
       "}",
       "orders it"},
      {"int f(struct S *s) { char b[24]; memcpy(b, s, sizeof *s); return b[8]; "
       "}",
       "as bytes"},
      {"static void copy(void *to, const void *from, size_t n) { memcpy(to, "
       "from, n); } void f(struct S *s) { char b[24]; copy(b, s, sizeof *s); "
       "fputs(b, stdout); }",
       "'fputs'"},
      {"struct T { double x, y, z; }; double f(struct S *s) { void *p = s; "
       "return ((struct T *)p)->y; }",
       "read as 'T'"},
      {"struct T { double x, y, z; }; void f(struct S *s, struct T *t) { "
       "memcpy(s, t, sizeof *s); }",
       "copied to or from"},
      {"void f(struct S *s) { memset(s, 0, offsetof(struct S, b)); }",
       "a part of its bytes"},
      {"void f(struct S *s) { memset(s, 0, 24); }", "its size as a number"},
      {"static void clear(void *p, int n) { memset(p, 0, n); } void f(struct S "
       "*s) { clear(&s->l, 9); }",
       "the address of 'l' is given with a length"},
  });
}

TEST(Flow, MemoryThatComesFromElsewhere) {
  expectRefused({
      {"long f(char *buffer) { return ((struct S *)buffer)->l; }",
       "callers of 'f' supply"},
      {"void *mmap(int); long f(void) { void *m; m = mmap(0); struct S *s = m; "
       "return s->l; }",
       "'mmap'"},
      {"static void *load(void) { void *p = malloc(99); fread(p, 1, 99, "
       "stdin); return p; } long f(void) { return ((struct S *)load())->l; }",
       "'fread'"},
      {"static char image[24] = {1, 2}; long f(void) { return ((struct S "
       "*)image)->l; }",
       "writes out"},
      {"long f(size_t base) { return ((struct S *)base)->l; }",
       "given as a number"},
      {"struct H { long n; }; void *mmap(int); long f(void) { struct H *h = "
       "mmap(0); return ((struct S *)(h + 1))->l; }",
       "'mmap'"},
      {"void *dlsym(void *, const char *); long f(void) { return ((struct S "
       "*)dlsym(0, \"s\"))->l; }",
       "loaded at run time"},
  });
}

TEST(Flow, WholeObjectsAreHarmless) {
  expectFixed({
      R"(void f(struct S *s) { fwrite(&s->l, sizeof s->l, 1, stdout);
         printf("%p", s); })",
      R"(struct S *f(struct S *t) { struct S *s = malloc(sizeof *s);
         memset(s, 0, sizeof *s); memcpy(t, s, sizeof *s); free(s);
         return realloc(t, 2 * sizeof *t); })",
      R"(int f(struct S *s, struct S *t) {
         return memcmp(s, t, sizeof *s) == 0; })",
      R"(static void write_zeros(void *p, size_t n) { volatile char *c = p;
         while (n--) *c++ = 0; } void f(struct S *s) {
         write_zeros(s, sizeof *s); })",
      R"(static int by_l(const void *a, const void *b) {
         return ((const struct S *)a)->l < ((const struct S *)b)->l; }
         void f(struct S *s, size_t n) { qsort(s, n, sizeof *s, by_l); })",
      R"(struct S *f(long *l) {
         return (struct S *)((char *)l - offsetof(struct S, l)); })",
      R"(static const size_t at[] = {offsetof(struct S, l)};
         long f(struct S *s, int i) { return *(long *)((char *)s + at[i]); })",
  });
}

TEST(Flow, OneFunctionsCallersDoNotMingle) {
  expectFixed({
      R"(static void *same(void *p) { return p; }
         void f(struct S *s, char *text) { same(s);
         fputs(same(text), stdout); })",
      R"(static void *get(size_t n) { return malloc(n); } long f(void) {
         struct S *s = get(sizeof *s); fgets(get(9), 9, stdin); return s->l;
         })",
      R"(static char pool[999], *next = pool; static void *take(size_t n) {
         void *p = next; next += n; return p; } long f(void) {
         struct S *s = take(sizeof *s); fgets(take(9), 9, stdin);
         return s->l; })",
      R"(static void copy(void *to, const void *from, size_t n) {
         memcpy(to, from, n); } void f(struct S *s, struct S *t) {
         char b[3]; copy(b, "ab", 3); puts(b); copy(s, t, sizeof *s); })",
      R"(static void *slots[2]; void f(struct S *s) { slots[0] = s;
         slots[1] = "text"; } long g(void) { const char *text = slots[1];
         return ((struct S *)slots[0])->l + *text; })",
  });
}

TEST(Flow, TheStandardLibraryIsFollowed) {
  expectRefused(
      {{"#include <bit>\nstruct T { long x[3]; }; T f(S s) { return "
        "std::bit_cast<T>(s); }",
        "bit_cast"},
       {"#include <span>\nauto f(std::span<S> s) { return std::as_bytes(s)[8]; "
        "}",
        "as bytes"},
       {"#include <vector>\nvoid f(S *s) { std::vector<void *> v{s}; "
        "fwrite(v[0], 24, 1, stdout); }",
        "'fwrite'"},
       {"struct Sink { virtual void put(void *) = 0; }; struct File : Sink { "
        "void put(void *p) override { fwrite(p, 24, 1, stdout); } }; void "
        "f(Sink &k, S *s) { k.put(s); }",
        "'fwrite'"},
       {"void f(S *s) { void *p = s; [=] { fwrite(p, 24, 1, stdout); }(); }",
        "'fwrite'"}},
      "main.cpp");
  expectFixed({"#include <map>\n#include <memory>\n#include <vector>\nvoid f(S "
               "s) { std::vector<S> v(3, s); auto w = v; std::map<int, S> m; "
               "m[1] = s; std::make_shared<S>(s); }"},
              "main.cpp");
}

TEST(Flow, AMessageToAClassOutOfSight) {
  EXPECT_THAT(fix("struct S { char a; long l; char b; };\n@interface D\n- "
                  "(const void *)bytes;\n@end\nlong f(D *d) { const struct S "
                  "*s = [d bytes]; return s->l; }",
                  "main.m"),
              isRefused("'bytes'"));
}

TEST(Flow, AFunctionIsFollowedIntoAnotherFile) {
  const Sandbox Box;
  Box.write("a.c",
            std::string(Wasteful) +
                "void save(void *); void f(struct sample *s) { save(s); }");
  Box.writeDatabase({"cc -c a.c", "cc -c b.c"});
  Box.write(
      "b.c",
      "int write(int, void *, int); void save(void *p) { write(1, p, 24); }");
  EXPECT_THAT(Box.run("padlint fix --diff --format=json").Out,
              AllOf(HasSubstr(R"("code":"unknown-function","names":["write"])"),
                    HasSubstr(R"("code":"step-passed")")));
  Box.write("b.c", "void save(void *p) {}");
  EXPECT_EQ(Box.run("padlint fix").Code, 0);
}

TEST(Flow, TheSettingsExtendTheTableOfFunctions) {
  const Sandbox Box;
  Box.write(
      "a.c",
      std::string(Wasteful) +
          "void release(void *); void f(struct sample *s) { release(s); }");
  EXPECT_EQ(Box.run("padlint fix --diff a.c").Code, 1);
  Box.write(".padlint.yaml", "functions: {release: ignores}");
  EXPECT_EQ(Box.run("padlint fix --diff a.c").Code, 0);
  Box.write(".padlint.yaml", "functions: {release: ignore}");
  EXPECT_THAT(Box.run("padlint fix --diff a.c").Err,
              HasSubstr("did you mean 'ignores'?"));
}

TEST(Flow, NoFieldMovesIntoTheTailOfASharedPrefix) {
  EXPECT_THAT(
      fix("struct B { void *p; int n; }; struct D { void *p; int n; double d; "
          "int m; };\nvoid f(struct D *d, struct B b) { *(struct B *)d = b; }"),
      isRefused("read as 'B'"));
}

TEST(Flow, SiblingsKeepWhatTheyShare) {
  EXPECT_THAT(fix("struct N { int kind; }; struct U { int kind; void *arg; int "
                  "line; };\nstruct V { int kind; void *arg; int line; void "
                  "*more; int op; };\n"
                  "int line(struct N *n) { return ((struct U *)n)->line; } int "
                  "f(struct V *v) { return line((struct N *)v); }"),
              AllOf(isRefused("refused 'U'"), HasSubstr("refused 'V'")));
}

TEST(Flow, ABufferThatIsCastStaysAligned) {
  const std::string Types = "struct S { char a; long l; char block[20]; };\n";
  EXPECT_THAT(fix(Types), HasSubstr("char a; char block[20];"));
  EXPECT_THAT(fix(Types + "static int first(void *p) { return *(int *)p; } int "
                          "f(struct S *s) { return first(s->block); }"),
              HasSubstr("long l; char block[20]; char a;"));
}

TEST(Flow, BitFieldsStayApartInAProgramWithThreads) {
  const std::string Types =
      "struct S { unsigned in : 9; void *p; unsigned out : 9; };\n";
  EXPECT_THAT(fix(Types), Not(HasSubstr("refused")));
  EXPECT_THAT(fix(Types + "#include <pthread.h>\nvoid f(pthread_t *t, void "
                          "*(*g)(void *)) { pthread_create(t, 0, g, 0); }"),
              isRefused("separate memory locations"));
}

} // namespace padlint
