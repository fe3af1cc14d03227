// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/Snippet.h"
#include <gmock/gmock.h>

namespace padlint {

/// Whether two members of a class with \p Constructor may pass one with a
/// destructor.
static bool mayPass(const std::string &Constructor) {
  const std::string Text =
      "int count; struct Log { long l; ~Log(); };\nstruct V { int x; " +
      Constructor + " };\nstruct S { V first; Log log; V second; Log more; };";
  return !analyse({.Code = Text, .File = "main.cpp"}).orderOf("S").empty();
}

TEST(Effects, AConstructorIsJudgedByItsBody) {
  EXPECT_TRUE(mayPass("V() : x(0) {}"));
  EXPECT_TRUE(mayPass("V() { for (int i = 0; i < 3; ++i) x = i; }"));
  EXPECT_FALSE(mayPass("V() : x(++count) {}"));
  EXPECT_FALSE(mayPass("V() : x(count) {}"));
  EXPECT_FALSE(mayPass("V();"));
}

TEST(Effects, SoAreCopiesAndDefaultValues) {
  EXPECT_FALSE(mayPass("V() = default; V(const V &) { ++count; }"));
  EXPECT_FALSE(mayPass("V &operator=(const V &);"));
  EXPECT_FALSE(mayPass("char seen = count;"));
}

TEST(Effects, AConstexprConstructorMayHaveSome) {
  auto OrderWith = [](const std::string &Value) {
    return analyse({.Code = "template <class T> struct Id { T v; constexpr "
                            "Id(int *c) : v(" +
                            Value +
                            ") {} };\nstruct S { Id<char> a; Id<long> l; "
                            "Id<char> b; S(int *c) : a(c), l(c), b(c) {} };",
                    .File = "main.cpp"})
        .orderOf("S");
  };
  EXPECT_EQ(OrderWith("c != nullptr"), "a, b, l");
  EXPECT_EQ(OrderWith("++*c"), "");
}

} // namespace padlint
