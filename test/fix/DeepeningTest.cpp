// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// `fix --record` parses few files deeply, and judges as if it parsed all.

#include "support/Sandbox.h"

namespace padlint {

using testing::HasSubstr;

namespace {
class Deepening : public testing::Test {
protected:
  /// What `fix` says of the record in a.c, where \p Own follows it.
  std::string verdictOn(const std::string &Own, const std::string &Second,
                        const std::string &Third = "") const {
    Box.write("api.h", R"(#include <stdio.h>
void take(void *p);
void pass(void *p);
void *give(void);
void visit(void (*each)(void *));
extern void *shared;
extern struct box { void *item; void (*hook)(void *); } box;
)");
    const std::string Include = "#include \"api.h\"\n";
    Box.write("a.c", Include + Wasteful + "static struct sample s;\n" + Own);
    Box.write("b.c", Include + "void *shared;\nstruct box box;\n" + Second);
    Box.write("c.c", Include + Third);
    Box.writeDatabase({"cc -c a.c", "cc -c b.c", "cc -c c.c"});
    const std::string Fix = "padlint fix --diff --record=sample";
    const Outcome Quick = Box.run(Fix);
    const Outcome Deep = Box.run(Fix + " --deep");
    EXPECT_EQ(Quick.Out + Quick.Err, Deep.Out + Deep.Err);
    return Quick.Out + Quick.Err;
  }

  Sandbox Box;
};
} // namespace

TEST_F(Deepening, LeavesTheFilesThatTheRecordCannotReach) {
  EXPECT_THAT(verdictOn("void f(void) { take(&s); }", "void take(void *p) {}"),
              HasSubstr("+++"));
  Box.write("c.c", "int broken(void) { return undeclared; }");
  EXPECT_EQ(Box.run("padlint fix --diff --record=sample").Code, 0);
  EXPECT_THAT(Box.run("padlint fix --diff --record=sample --deep").Err,
              HasSubstr("undeclared"));
}

TEST_F(Deepening, FollowsTheAddressFromFileToFile) {
  auto Saving = [](const std::string &Pointer) {
    return "{ fwrite(" + Pointer + ", 24, 1, stdout); }\n";
  };
  const std::string Hook = "static void save(void *p) " + Saving("p");
  const std::array<std::array<std::string, 3>, 7> Routes{{
      {"void f(void) { pass(&s); }", "void pass(void *p) { take(p); }",
       "void take(void *p) " + Saving("p")},
      {"void *give(void) { return &s; }", "",
       "void g(void) " + Saving("give()")},
      {"void f(void) { shared = &s; }", "", "void g(void) " + Saving("shared")},
      {"void f(void) { box.item = &s; }", "",
       "void g(void) " + Saving("box.item")},
      {"void f(void) { box.hook(&s); }", "",
       Hook + "void g(void) { box.hook = save; }"},
      {"void visit(void (*each)(void *)) { each(&s); }", "",
       Hook + "void g(void) { visit(save); }"},
      {"void take(void *p) { s = *(struct sample *)p; }", "",
       "void g(void) { char raw[24]; fread(raw, 24, 1, stdin); take(raw); }"},
  }};
  for (const auto &[Own, Second, Third] : Routes)
    EXPECT_THAT(verdictOn(Own, Second, Third), HasSubstr("refused")) << Own;
}

TEST_F(Deepening, FollowsAnOpaqueHandleOnlyToItsUsers) {
  Box.write("api.h", R"(#include <stdio.h>
#define API(type) extern type
typedef struct sample handle;
API(handle *) current(void);
)");
  const std::string Include = "#include \"api.h\"\n";
  Box.write("a.c",
            Include + Wasteful +
                "static handle s;\nhandle *current(void) { return &s; }");
  Box.write("b.c", Include + "int broken(void) { return undeclared; }");
  Box.writeDatabase({"cc -c a.c", "cc -c b.c"});
  const StringRef Fix = "padlint fix --diff --record=sample";
  EXPECT_EQ(Box.run(Fix).Code, 0);
  Box.write("b.c",
            Include + "void f(void) { fwrite(current(), 24, 1, stdout); }");
  EXPECT_THAT(Box.run(Fix).Err, HasSubstr("'fwrite' depends on its bytes"));
}

TEST_F(Deepening, AThreadInAnyFileKeepsBitFieldsApart) {
  Box.write("a.c", "struct s { char a : 1; long l; char b : 1; };");
  Box.write("b.c", R"(#include <pthread.h>
#define START(t, f) pthread_create(t, 0, f, 0)
void start(pthread_t *t, void *(*f)(void *)) { START(t, f); })");
  Box.writeDatabase({"cc -c a.c", "cc -c b.c"});
  const std::string Fix = "padlint fix --diff --record=s";
  const std::string Patch = Box.run(Fix).Out;
  EXPECT_EQ(Patch, Box.run(Fix + " --deep").Out);
  Box.write("b.c", "");
  EXPECT_NE(Patch, Box.run(Fix).Out);
}

} // namespace padlint
