// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/Snippet.h"
#include <gmock/gmock.h>

namespace padlint {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

static std::vector<std::string> namesIn(const Snippet &Input) {
  std::vector<std::string> Names;
  const Analysed Result = analyse(Input);
  for (const Entry &E : Result.Linted.Results.Records)
    Names.push_back(E.Name);
  return Names;
}

TEST(Records, AreFoundWhereverTheyAreDefined) {
  EXPECT_THAT(namesIn({R"(
#include <stddef.h>
#define MAKE(name) struct name { int a, b; };
typedef struct { int a; } alias;
struct outer { struct inner { int a; } i; union { int u; }; struct { int s; } named; };
MAKE(made)
void f(void) { struct local { int a; }; }
)"}),
              ElementsAre("alias", "outer", "inner", "outer::(unnamed union)",
                          "outer::(struct of named)", "made", "local"));
}

TEST(Records, HaveQualifiedNames) {
  EXPECT_THAT(namesIn({"namespace ns { template <class T> struct Cell { T t; "
                       "struct In { T u; } i; }; }\n"
                       "ns::Cell<double> c; auto l = [x = 1] { return x; };",
                       "main.cpp"}),
              ElementsAre("ns::Cell<double>", "ns::Cell<double>::In"));
}

TEST(Records, AQuickParseFindsWhatADeepOneDoes) {
  Snippet Input{R"(
#define INNER struct { char a; long l; char b; }
#define OUTER INNER
#define OPEN {
void plain() { const char *s = "}"; /* } */ char c = '}'; auto r = R"x(})x"; }
void hidden() { OUTER v; }
void unbalanced() { if (1) OPEN } struct Late { int a; }; }
void defines() {
#define WIDTH 3
}
struct Wide { char c[WIDTH]; };
template <class T> struct Cell { char a; T t; char b; };
void instantiates() { Cell<long> c; }
)",
                "main.cpp"};
  const std::vector<std::string> Quick = namesIn(Input);
  Input.Deep = true;
  EXPECT_EQ(Quick, namesIn(Input));
  EXPECT_EQ(Quick.size(), 4U);
}

TEST(Records, ABrokenMemberGivesNoSize) {
  const Analysed Result = analyseBroken({R"(
#include "absent.h"
typedef unknown_t alias_t;
struct direct { char c; unknown_t u; };
struct aliased { char c; alias_t a; };
struct holder { struct direct d; };
struct dropped { char c; UNKNOWN_MACRO(x) y z; };
struct fine { char c; struct direct *d; };
)"});
  for (const StringRef Name : {"direct", "aliased", "holder", "dropped"}) {
    EXPECT_FALSE(Result.has(Name)) << Name.str();
    EXPECT_THAT(Result.errors(),
                Contains(HasSubstr(("'" + Name + "' is skipped").str())));
  }
  EXPECT_EQ(Result["fine"].Size, 16U);
  EXPECT_THAT(Result.errors(),
              Contains(HasSubstr("'absent.h' file not found")));
}

TEST(Records, TheWayAFileIsSavedChangesNothing) {
  const Analysed Result =
      analyse({"\xEF\xBB\xBFstruct S {\r\n\tchar a; /* \xD6\xD0\xCE\xC4 "
               "*/\r\n\tlong l;\r\n\tchar b;\r\n};\r\n",
               "a b/\xC3\xA9.c"});
  EXPECT_EQ(Result["S"].Where, (Location{"a b/\xC3\xA9.c", 1, 8}));
  EXPECT_EQ(Result.orderOf("S"), "a, b, l");
}

TEST(Records, AHeadersLanguageComesFromItsText) {
  EXPECT_THAT(namesIn({"namespace n { class C { int i; }; }", "only.h"}),
              ElementsAre("n::C"));
  EXPECT_THAT(namesIn({"struct C { int class; };", "only.h"}),
              ElementsAre("C"));
}

} // namespace padlint
