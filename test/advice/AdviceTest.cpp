// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;

namespace {
class Advise : public testing::Test {
protected:
  void SetUp() override {
    if (!Box.has("jq"))
      GTEST_SKIP() << "needs jq";
    Box.write(".padlint.yaml", "targets: [x86_64-linux-gnu]");
  }

  /// The advice for `s`, as "24: bit-flags(a,b) unused-field(c)?". A question
  /// mark follows a step that is not proven.
  std::string adviceFrom(const Twine &Arguments) const {
    return Box.output("padlint advise --format=json --record=s " + Arguments +
                      R"sh( | jq -j '.records[].advice // empty | "\(.size):",
      (.steps[] | " \(.kind)(\(.fields | join(",")))", if .proven then "" else "?" end)')sh");
  }
  std::string adviceOn(const Twine &Code, StringRef File = "a.c") const {
    Box.write(File, Code.str());
    return adviceFrom(File);
  }
  const std::string Flags = R"(struct s { int key; int on; int off; int last; };
static struct s v;
int flip(int x) { v.key = x; v.on = x > 1; v.off = !v.on; v.last = 0 < x;
                  return v.key && v.on && v.off && v.last; }
)";
  Sandbox Box;
};
} // namespace

TEST_F(Advise, TruthValuesBecomeBools) {
  EXPECT_EQ(adviceOn(Flags), "8: bit-flags(on,off,last)");
}

TEST_F(Advise, WhatIsWithheldIsNamedWithItsReason) {
  for (const auto &[Code, Why] : std::map<std::string, std::string>{
           {"// padlint: keep\n" + Flags, "but it is marked 'padlint: keep'"},
           {"#include <stdio.h>\n" + Flags +
                "void save(void) { fwrite(&v, sizeof v, 1, stdout); }",
            "but 'fwrite' depends on its bytes"}}) {
    EXPECT_EQ(adviceOn(Code), "");
    const Outcome Printed = Box.run("padlint advise a.c");
    EXPECT_THAT(Printed.Out,
                HasSubstr("'s' is 16 bytes and could be 8; " + Why));
    EXPECT_THAT(Printed.Err, HasSubstr("withheld for 1"));
  }
}

TEST_F(Advise, ARecordThatIsNeverOnTheHeapSavesNoneOfIt) {
  const std::string Code = R"(struct s { long a, b; int key, on, off; };
int flip(struct s *v) { v->on = v->a > v->b; v->off = !v->on; return v->key && v->on && v->off; }
)";
  Box.write("a.c", Code + "struct s one;");
  EXPECT_THAT(Box.output("padlint advise a.c"), HasSubstr("can be 24\n"));
  Box.write("a.c", Code + "struct s *make(void) { return "
                          "__builtin_malloc(sizeof(struct s)); }");
  EXPECT_THAT(Box.output("padlint advise a.c"),
              HasSubstr("saves 16 on the heap"));
}

TEST_F(Advise, AFlagWhoseAddressIsTakenStays) {
  EXPECT_EQ(adviceOn(Flags + "void set(int x) { int *p = &v.last; *p = x; }"),
            "12: bit-flags(on,off)");
}

TEST_F(Advise, BitsAreAQuestionAndNotForARecordThatAThreadGets) {
  const std::string Code = R"(struct s { short key; _Bool a, b, c; };
int any(struct s *v) { return v->key || v->a || v->b || v->c; }
)";
  EXPECT_EQ(adviceOn(Code), "4: bit-flags(a,b)?");
  EXPECT_EQ(adviceOn(Code + R"(
int pthread_create(long *, void *, void *(*)(void *), void *);
static void *work(void *p) { any(p); return 0; }
void start(long *t, struct s *v) { pthread_create(t, 0, work, v); })"),
            "");
}

TEST_F(Advise, ARecordWithAnAtomicGetsNoBits) {
  EXPECT_EQ(adviceOn(R"(struct s { _Atomic short key; _Bool a, b, c; };
int any(struct s *v) { return v->key || v->a || v->b || v->c; })"),
            "");
}

TEST_F(Advise, AValueFromAnotherFileCounts) {
  Box.write("s.h", "struct s { int key, a, b; short c; };\nextern struct s v;");
  Box.write("a.c", R"(#include "s.h"
struct s v;
int get(int x) { v.key = x; v.c = x; v.a = 9; v.b = 9; return v.key + v.a + v.b + v.c; })");
  Box.write("b.c", "#include \"s.h\"\nvoid set(void) { v.a = 3; }");
  Box.writeDatabase({"cc -c a.c", "cc -c b.c"});
  EXPECT_EQ(adviceFrom(""), "8: narrow-integer(a)? narrow-integer(b)?");
  Box.write("b.c", "#include \"s.h\"\nvoid set(void) { v.a = 1 << 20; }");
  EXPECT_EQ(adviceFrom("a.c"), "12: narrow-integer(b)?");
}

TEST_F(Advise, ACopyOfTheDefinitionIsACaveat) {
  Box.write("a.c", Flags + "void set(struct s *);\nvoid f(void) { set(&v); }");
  Box.write("b.c", "struct s { int key; int on; int off; int last; };\nvoid "
                   "set(struct s *p) { p->on = 999; }");
  Box.writeDatabase({"cc -c a.c", "cc -c b.c"});
  EXPECT_EQ(Box.run("padlint fix --narrow --diff").Out, "");
}

TEST_F(Advise, AStoreInCodeThatIsNotParsedIsACaveat) {
  EXPECT_THAT(
      adviceOn(Flags + "#if 0\nvoid f(void) { last()->on = 999; }\n#endif"),
      HasSubstr("(on,last)?"));
}

TEST_F(Advise, AWideIndexIsAQuestion) {
  EXPECT_EQ(adviceOn(R"(struct s { int *codes; long at; int line; };
int next(struct s *p, long i) { p->at = i; return p->codes[p->at] + p->line; })"),
            "16: narrow-integer(at)?");
}

TEST_F(Advise, SaysNothingWhereTheSizeStaysOrIsAnothers) {
  EXPECT_EQ(adviceOn(R"(struct s { void *p; int on; };
static struct s v;
int f(void) { v.on = 1; return v.on && v.p; })"),
            "");
  EXPECT_EQ(adviceOn(Flags + R"(
unsigned long fwrite(const void *, unsigned long, unsigned long, void *);
void save(void *file) { fwrite(&v, sizeof v, 1, file); })"),
            "");
  EXPECT_EQ(adviceOn("// padlint: keep\n" + Flags), "");
}

TEST_F(Advise, AFieldThatNothingReadsCanGo) {
  const std::string Code = R"(struct s { void *a, *b, *old; };
int same(struct s *p) { p->old = p->a; return p->a == p->b; }
)";
  EXPECT_EQ(adviceOn(Code), "16: unused-field(old)?");
  EXPECT_EQ(adviceOn(Code + "#ifdef TRACE\nvoid *f(struct s *p) { return "
                            "p->old; }\n#endif"),
            "");
}

TEST_F(Advise, OptionalsShareTheirFlags) {
  EXPECT_EQ(adviceOn(R"(#include <optional>
struct s { std::optional<long> low, high; };
bool bounded(s &r) { return r.low && r.high; })",
                     "a.cpp"),
            "24: optional-flags(low,high)?");
}

TEST_F(Advise, AMemberFitsTheHoleOfABase) {
  EXPECT_EQ(adviceOn(R"(struct base { int id; void *owner; };
struct s : base { void *data; float scale; };
bool f(s &r) { return r.id && r.owner && r.data && r.scale; })",
                     "a.cpp"),
            "24: into-base(scale)?");
}

TEST_F(Advise, NamesTheConstructorsThatForbidAnOrder) {
  EXPECT_THAT(adviceOn(R"(struct small { small(); ~small(); char c; };
struct large { large(); ~large(); long l; };
struct s { small first; large second; small third; };)",
                       "a.cpp"),
              testing::StartsWith("16: construction-order("));
}

TEST_F(Advise, FalseSharingGoesByTheTargetsLine) {
  Box.write("a.c",
            R"(struct s { _Atomic long head; char gap[80]; _Atomic long tail; };
long push(struct s *q) { return ++q->tail + q->gap[0]; }
long pop(struct s *q) { return ++q->head; })");
  EXPECT_EQ(adviceFrom("a.c"), "");
  EXPECT_EQ(adviceFrom("a.c --target=arm64-apple-macos"),
            "96: false-sharing(head,tail)?");
}

TEST_F(Advise, AProfileShowsAColdField) {
  if (!Box.has("heaptrack") || !Box.has("valgrind") || !Box.has("g++"))
    GTEST_SKIP() << "needs heaptrack, valgrind and g++";
  Box.write("a.cpp", R"(#include <map>
struct s { s *next; std::map<int, int> extras; };
s *head;
int main() {
  for (int i = 0; i < 1000; ++i) {
    head = new s{head, {}};
    if (i % 100 == 0)
      head->extras[i] = i;
  }
  return !head->next;
})");
  Box.output("g++ -g a.cpp -o app");
  EXPECT_EQ(adviceFrom("a.cpp"), "");
  EXPECT_EQ(adviceFrom("--run=./app a.cpp"), "16: cold-field(extras)?");

  Box.write("a.c", R"(#include <stdlib.h>
struct s { struct s *next; char error[120]; };
struct s *head;
char *why(void) { return head->error; }
int main(void) {
  for (int i = 0; i < 1000; ++i) {
    struct s *made = malloc(sizeof *made);
    made->next = head;
    head = made;
  }
  return !head->next;
})");
  Box.output("gcc -g a.c -o app && valgrind -q --tool=dhat "
             "--dhat-out-file=dhat.json ./app");
  EXPECT_EQ(adviceFrom("--profile=dhat.json a.c"), "16: cold-field(error)?");
}

TEST_F(Advise, WhatIfTriesTheUsersOwnChange) {
  Box.write("a.c", "struct s { long a; long b; int c; };\nstruct outer { "
                   "struct s two[2]; };");
  EXPECT_EQ(Box.sizes("a.c --what-if=s::b=int"), "s=16 outer=32");
  EXPECT_EQ(Box.sizes("a.c --what-if=s::a= --what-if='s::b=unsigned : 3'"),
            "s=8 outer=16");
  EXPECT_THAT(Box.run("padlint show a.c --what-if=s::z=int").Err,
              HasSubstr("'z'"));
  EXPECT_THAT(Box.run("padlint show a.c --what-if=s::a=nope").Err,
              HasSubstr("'nope'"));
}

} // namespace padlint
