// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "report/Wording.h"
#include "support/Snippet.h"
#include <gmock/gmock.h>

namespace padlint {

/// The finding of the rule for \p Code with its notes, or nothing.
static std::string exposureIn(const Twine &Code,
                              const std::string &File = "main.c",
                              std::map<std::string, std::string> Others = {}) {
  const Analysed Done = analyse({.Code = (R"(typedef __SIZE_TYPE__ size_t;
#ifdef __cplusplus
extern "C" {
#endif
int memcmp(const void *, const void *, size_t); long write(int, const void *, size_t);
void *memset(void *, int, size_t), *memcpy(void *, const void *, size_t);
void *malloc(size_t), *calloc(size_t, size_t); long read(int, void *, size_t);
#ifdef __cplusplus
}
#endif
struct key { char kind; int id; };
)" + Code)
                                             .str(),
                                 .File = File,
                                 .Others = std::move(Others),
                                 .Config = "enable: [exposed-padding]"});
  for (const Finding &F : Done.Linted.Results.Findings)
    if (F.Broken == Rule::ExposedPadding)
      return spellWithNotes(F);
  return "";
}

TEST(ExposedPadding, NamesTheHoleThePathAndTheRemedy) {
  EXPECT_EQ(
      exposureIn(
          R"(struct wide { char a; short b; char c; };
void put(const void *p, size_t n);
void run(void) { struct wide w; w.a = w.b = w.c = 1; put(&w, sizeof w); })",
          "main.c",
          {{"io.c",
            "long write(int, const void *, unsigned long);\n"
            "void put(const void *p, unsigned long n) { write(1, p, n); }"}}),
      R"('wide' is written out with 2 bytes of padding that may hold anything
padding: 1 byte after 'a', 1 byte after 'c'
'w' is made at main.c:14, and nothing sets its padding
at main.c:14 its bytes go to put, then to write
zero each object with memset before its fields are set, or declare the padding as a field and set that; the order a, c, b has no padding)");
}

TEST(ExposedPadding, FollowsBytesThatCertainlyGetThere) {
  for (const StringRef Code :
       {"int f(void) { struct key a = {1, 2}, b = {1, 2}; return memcmp(&a, "
        "&b, sizeof a); }",
        "void f(void) { struct key *k = malloc(sizeof *k); k->id = 1; write(1, "
        "k, sizeof *k); }",
        "void free(void *); void *get(size_t n) { void *p = malloc(n); return "
        "p; }\n"
        "void f(void) { struct key *k = get(8); write(1, k, sizeof *k); "
        "free(k); }",
        "void fill(struct key *k) { k->id = 1; }\n"
        "void send(const struct key *k) { write(1, k, sizeof *k); }\n"
        "void f(void) { struct key k; fill(&k); send(&k); }",
        "void f(void) { struct key k; char b[64]; k.id = 1; memcpy(b + 4, &k, "
        "sizeof k); write(1, b, 64); }",
        "int f(void) { struct key k; k.id = 1; char *p = (char *)&k; int h = "
        "0;\n"
        "for (size_t i = 0; i < sizeof k; ++i) h = h * 31 + p[i]; return h; }",
        "int equal(const void *a, const void *b) { return memcmp(a, b, "
        "sizeof(struct key)); }\n"
        "void find(const void *); void f(void) { struct key k; k.id = 1; "
        "find(&k); }",
        "struct outer { struct key in[2]; };\n"
        "void f(void) { struct outer o; o.in[0].id = 1; write(1, &o, sizeof "
        "o); }"})
    EXPECT_NE(exposureIn(Code), "") << Code.str();
}

TEST(ExposedPadding, ListsTheOtherPlaces) {
  EXPECT_THAT(exposureIn("void f(void) { struct key k; write(1, &k, sizeof "
                         "k);\nwrite(2, &k, sizeof k); }"),
              testing::HasSubstr("it is also exposed at main.c:13"));
}

TEST(ExposedPadding, AWrapperThatClearsItsBlockSetsThePadding) {
  EXPECT_EQ(
      exposureIn(
          "void *get(size_t n) { void *p = malloc(n); memset(p, 0, n); return "
          "p; }\n"
          "void f(void) { struct key *k = get(8); write(1, k, sizeof *k); }"),
      "");
}

TEST(ExposedPadding, AClassMayClearItsOwnObjects) {
  for (const StringRef Members :
       {"void clear() { memset(this, 0, sizeof *this); } id() { clear(); }",
        "id();",
        "static void *operator new(size_t n) { return calloc(1, n); }"})
    EXPECT_EQ(
        exposureIn(
            "struct id { char a; long b; " + Members +
                " };\nvoid f() { id *p = new id; write(1, p, sizeof *p); }",
            "main.cpp"),
        "")
        << Members.str();
}

TEST(ExposedPadding, FollowsTemplatesAndMethods) {
  EXPECT_THAT(exposureIn(R"(template <class T> unsigned hash(const T &value) {
  auto *bytes = reinterpret_cast<const unsigned char *>(&value); unsigned sum = 0;
  for (size_t i = 0; i < sizeof(T); ++i) sum ^= bytes[i];
  return sum; }
unsigned f() { return hash(key{1, 2}); })",
                         "main.cpp"),
              testing::HasSubstr("'key' is read byte by byte"));
  constexpr StringRef Class =
      R"(struct id { char a; long b; id() { START; a = b = 1; }
  bool operator==(const id &o) const { return !memcmp(this, &o, sizeof o); } };
bool f() { id x, y; return x == y; })";
  EXPECT_NE(exposureIn("#define START\n" + Class, "main.cpp"), "");
  EXPECT_EQ(exposureIn("#define START memset(this, 0, sizeof *this)\n" + Class,
                       "main.cpp"),
            "");
}

TEST(ExposedPadding, LeavesWhatIsZeroedOrNotCertain) {
  for (const StringRef Body :
       {"struct key k; memset(&k, 0, sizeof k); k.id = 1; write(1, &k, sizeof "
        "k);",
        "struct key k; memset(write ? &k : 0, 0, sizeof k); write(1, &k, "
        "sizeof k);",
        "struct key k; void *all[] = {&k}; memset(*all, 0, 8); write(1, &k, "
        "sizeof k);",
        "struct key j, k, *p = &j; p = &k; memset(p, 0, 8); write(1, &k, "
        "sizeof k);",
        "struct key k; if (sizeof k == 5) write(1, &k, sizeof k);",
        "struct key k, old; memcpy(&old, &k, sizeof k); memcmp(&old, &k, "
        "sizeof k);",
        "void renew(struct key **); struct key *p = malloc(8); renew(&p); "
        "write(1, p, sizeof *p);",
        "struct key k = {0}; k.id = 1; write(1, &k, sizeof k);",
        "static struct key k; k.id = 1; write(1, &k, sizeof k);",
        "struct key *k = calloc(1, sizeof *k); k->id = 1; write(1, k, sizeof "
        "*k);",
        "struct key k; read(0, &k, sizeof k); write(1, &k, sizeof k);",
        "struct key k; void init(struct key *); init(&k); write(1, &k, sizeof "
        "k);",
        "struct key k; k.id = 1; write(1, &k.id, sizeof k.id);",
        "struct key k; k.kind = 1; write(1, &k, sizeof k.kind);",
        "struct key k, copy; k.id = 1; memcpy(&copy, &k, sizeof k);"})
    EXPECT_EQ(exposureIn("void f(void) { " + Body + " }"), "") << Body.str();
}

TEST(ExposedPadding, IsOffByDefault) {
  EXPECT_TRUE(
      analyse(
          {"struct key { char kind; int id; }; long write(int, const void *, "
           "long);\n"
           "void f(void) { struct key k = {1, 2}; write(1, &k, sizeof k); }"})
          .Source.Exposures.empty());
}

} // namespace padlint
