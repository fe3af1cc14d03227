// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// The facts that each construct leaves.

#include "facts/Printer.h"
#include "support/Snippet.h"
#include <gmock/gmock.h>

using testing::HasSubstr;

namespace padlint {

/// The facts of the function `f` in \p Code, which can use `struct S`.
static std::string factsOf(StringRef Code, StringRef File = "main.c") {
  const Program Source =
      analyse(
          {.Code = "struct S { char a; long l; char text[4]; };\n" + Code.str(),
           .File = File.str(),
           .Uses = true})
          .Source;
  for (const FunctionFacts &Function :
       llvm::make_second_range(Source.Functions))
    if (Function.Name == "f")
      return printFacts(Function, Source);
  return "no function";
}

TEST(Extractor, AUseThroughTheTypeLeavesNoFact) {
  EXPECT_EQ(
      factsOf("void f(struct S *s, struct S t) { s[1] = t; s->l += t.a; }"),
      "");
}

TEST(Extractor, AnAllocationIsASizeACallAndACast) {
  EXPECT_EQ(factsOf("void *get(unsigned long);\n"
                    "struct S *f(void) { return get(sizeof(struct S)); }"),
            "%1 = sizeof S, 24\n"
            "retype %2 as S\n"
            "%2 = call get(length %1)\n");
}

TEST(Extractor, AnAddressLosesItsTypeAtACast) {
  EXPECT_EQ(factsOf("void g(void *); void f(struct S *s) { g(s); }"),
            "%1 = erase ? from S\n"
            "call g(memory %1)\n");
}

TEST(Extractor, AFieldsAddressHasItsSize) {
  EXPECT_EQ(factsOf("void g(long *, char *);\n"
                    "void f(struct S *s) { g(&s->l, s->text); }"),
            "%1 = field S.l, 8\n"
            "%2 = array S.text, 4\n"
            "call g(%1, bytes %2)\n");
}

TEST(Extractor, AValueThatNoRuleTakesEscapes) {
  EXPECT_EQ(factsOf("int n; void f(void) { n = sizeof(struct S) << 1; }"),
            "%1 = sizeof S, 24\n"
            "escape %1\n");
}

TEST(Extractor, AConstructWithoutARuleIsUnknown) {
  EXPECT_THAT(
      factsOf("const char *f(void) { return @encode(struct S); }", "main.m"),
      HasSubstr("unknown S: ObjCEncodeExpr"));
}

TEST(Extractor, AnAttributeWithoutARuleIsUnknown) {
  EXPECT_EQ(factsOf("__attribute__((cold)) void f(struct S *s) {}"), "");
  EXPECT_EQ(factsOf("__attribute__((weak)) void f(struct S *s) {}"),
            "unknown function: weak\n");
}

TEST(Extractor, EachInstanceOfATemplateHasFacts) {
  EXPECT_THAT(factsOf("template <class T> long f() { return sizeof(T); }\n"
                      "long n = f<S>();",
                      "main.cpp"),
              HasSubstr("sizeof S, 24"));
}

} // namespace padlint
