// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Generated programs send addresses along random routes, to readers of bytes
/// and to harmless ends. No record that is read is proven, however long its
/// route, and each that reaches a harmless end directly is.

#include "generator/Generator.h"
#include "support/Sandbox.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

/// Each takes the `void *` named `p` somewhere and back. `#` is a fresh number.
static constexpr std::array<std::pair<StringRef, StringRef>, 9> Hops{{
    {"static void *same#(void *q) { return q; }", "p = same#(p);"},
    {"static void *global#;", "global# = p; p = 0; p = global#;"},
    {"struct box# { int n; void *held; };",
     "struct box# b# = {1, p}; p = 0; p = b#.held;"},
    {"", "uintptr_t n# = (uintptr_t)p | 1; p = 0; p = (void *)(n# & "
         "~(uintptr_t)1);"},
    {"static void get#(void **out, void *q) { *out = q; }",
     "void *o#; get#(&o#, p); p = 0; p = o#;"},
    {"static void *pass#(void *q) { return q; } static void *(*hook#)(void *) "
     "= pass#;",
     "p = hook#(p);"},
    {"static void *table#[3];", "table#[1] = p; p = 0; p = table#[1];"},
    {"", "char *c# = p; p = 0; p = c#;"},
    {"static void *copy#(const void *q, size_t n) { return memcpy(malloc(n), "
     "q, n); }",
     "p = copy#(p, sizeof v);"},
}};

/// `@` is the record's name.
static constexpr std::array<StringRef, 5> Readers{
    "fwrite(p, sizeof v, 1, stdout);",
    R"(printf("%d\n", ((unsigned char *)p)[8]);)",
    "unsigned char bytes[24]; memcpy(bytes, p, sizeof v); printf(\"%d\\n\", "
    "bytes[8]);",
    "struct { long first, second; } *other = p; printf(\"%ld\\n\", "
    "other->second);",
    "memcpy(p, \"0123456789abcdefghijklm\", sizeof v); printf(\"%d\\n\", "
    "((struct @ *)p)->b);"};
static constexpr std::array<StringRef, 3> HarmlessEnds{
    R"(printf("%ld\n", ((struct @ *)p)->l);)",
    R"(memset(p, 0, sizeof v); printf("%d\n", ((struct @ *)p)->b);)",
    R"(struct @ w; memcpy(&w, p, sizeof w); printf("%d\n", w.b);)"};

static std::string substitute(StringRef Pattern, char Mark, StringRef Text) {
  return llvm::join(llvm::split(Pattern, Mark), Text);
}

static std::string writeProgram(Dice &Random,
                                std::map<std::string, bool> &IsProven) {
  std::string Text = "#include <stdint.h>\n#include <stdio.h>\n#include "
                     "<stdlib.h>\n#include <string.h>\n";
  std::string Main;
  unsigned Fresh = 0;
  for (unsigned Index = 0; Index < 40; ++Index) {
    const std::string Name = "r" + std::to_string(Index);
    std::string Body = "static struct @ v = {1, 2, 3}; void *p = &v;\n";
    const unsigned HopCount = Random.below(5);
    for (unsigned Left = HopCount; Left; --Left) {
      const auto &[Declaration, Statement] = Hops[Random.below(Hops.size())];
      const std::string Number = std::to_string(Fresh++);
      Text += substitute(Declaration, '#', Number) + "\n";
      Body += substitute(Statement, '#', Number) + "\n";
    }
    const bool IsRead = Random.oneIn(2);
    if (IsRead || !HopCount)
      IsProven[Name] = !IsRead;
    Body += IsRead ? Readers[Random.below(Readers.size())]
                   : HarmlessEnds[Random.below(HarmlessEnds.size())];
    Text += substitute(
        "struct @ { char a; long l; char b; };\nstatic void use_@(void) {\n" +
            Body + "\n}\n",
        '@', Name);
    Main += "use_" + Name + "();\n";
  }
  return Text + "int main(void) {\n" + Main + "}\n";
}

TEST(EscapesProperty, NoRecordThatIsReadIsProven) {
  for (uint64_t Seed = 0; Seed < 8; ++Seed) {
    Dice Random(Seed);
    std::map<std::string, bool> IsProven;
    const Sandbox Box;
    Box.write("main.c", writeProgram(Random, IsProven));
    const StringRef BuildAndRun = "clang -w main.c -o main && ./main";
    const std::string Expected = Box.output(BuildAndRun);
    const std::string Printed = Box.run("padlint fix main.c").Out;
    for (const auto &[Name, Proven] : IsProven)
      EXPECT_TRUE(StringRef(Printed).contains(
          (Proven ? "reordered '" : "refused '") + Name + "'"))
          << "seed " << Seed << ", " << Name << ":\n"
          << StringRef(Box.read("main.c"))
                 .split("use_" + Name + "(void)")
                 .second.split("\n}")
                 .first.str();
    EXPECT_TRUE(Box.output(BuildAndRun) == Expected) << "seed " << Seed;
  }
}

} // namespace padlint
