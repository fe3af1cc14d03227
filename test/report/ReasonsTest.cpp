// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// The reasons that no file in fix/cases can give, each by its code.

#include "support/Sandbox.h"
#include <gmock/gmock.h>

namespace padlint {

namespace {
struct ReasonCase {
  /// Separated by spaces.
  const char *Codes;
  const char *File;
  const char *Text;
  /// A shell command that runs first. It may set $ARGS.
  const char *Setup = ":";
};
} // namespace

#define FIELDS "{ char a; long l; char b; }"
#define DATABASE(COMMAND)                                                            \
  R"(ARGS=; echo "[{\"directory\":\"$PWD\",\"file\":\"a.c\",\"command\":\")" COMMAND \
  R"(\"}]" >compile_commands.json)"

static constexpr std::array Cases = std::to_array<ReasonCase>({
    // Files that do not parse.
    {"compile-error more-errors while-parsing", "a.c",
     "#include \"b.h\"\nint j = y;", "echo 'int i = x;' >b.h"},
    {"missing-input", "a.c", "", DATABASE("cc -c a.c") "; ARGS='a.c gone.c'"},
    {"stale-database", "a.c", "", DATABASE("cc -c a.c") "; rm a.c"},
    {"missing-folder", "a.c", "",
     DATABASE(
         "cc -c a.c") R"(; sed -i 's|","file":"|/gone","file":"../|' compile_commands.json)"},
    {"missing-response-file", "a.c", "", DATABASE("cc @gone -c a.c")},
    {"missing-configuration", "a.c", "",
     DATABASE("clang --config ./gone.cfg -c a.c")},
    {"crashed", "a.c", "#pragma clang __debug crash"},
    // Records that are skipped.
    {"record-skipped error-in-definition", "a.c", "struct s { gone_t x; };"},
    {"too-large", "a.c", "struct s { char a[1L << 59]; };"},
    // Layouts that are deliberate.
    {"keep-comment", "a.c", "// padlint: keep\nstruct s " FIELDS ";"},
    {"keep-setting", "a.c", "struct s " FIELDS ";",
     "echo 'keep: [s]' >.padlint.yaml"},
    {"exact-size-setting", "a.c", "struct s " FIELDS ";",
     "echo 'budgets: {s: {size: 24}}' >.padlint.yaml"},
    {"cache-line-setting", "a.c", "struct s " FIELDS ";",
     "echo 'budgets: {s: {same-line: [a, b]}}' >.padlint.yaml"},
    {"own-cache-line", "a.c",
     "struct s { char a; _Alignas(64) long l; char b; };"},
    {"explicit-padding", "a.c",
     "struct s { char a; char pad[3]; int i; long l; char b; };"},
    // Text that is not ours to edit.
    {"vendored-folder", "vendor/a.c", "struct s " FIELDS ";"},
    {"own-licence", "x/a.c", "struct s " FIELDS ";",
     "echo one >LICENSE; echo two >x/LICENSE; touch b.c c.c; ARGS='b.c c.c "
     "x/a.c --'"},
    {"submodule", "x/a.c", "struct s " FIELDS ";",
     "touch x/.git b.c c.c; ARGS='b.c c.c x/a.c --'"},
    {"kernel-interface", "include/uapi/a.h", "struct s " FIELDS ";",
     "ARGS='include/uapi/a.h -- -D__KERNEL__'"},
    // Uses that hold fields in place.
    {"reads-own-field", "a.cpp",
     "struct s " FIELDS ";\ns v = {1, v.a, (char)v.l};"},
    {"macro-values", "a.c",
     "struct s { char a; long l; char b; int : 0; };\n#define ALL(...) "
     "__VA_ARGS__\nstruct s v = {ALL(1, 2, 3)};"},
    {"trailing-array", "a.c",
     "struct s { char a; long l; char b[1]; };\nint g(void), at = "
     "__builtin_offsetof(struct s, b);\nvoid h(void) { struct s w = {g(), "
     "g()}; }"},
    {"continued-comment", "a.c",
     "struct s {\nchar a;\nlong l; // ditto\nchar b; // ditto\n};"},
    {"separate-bit-fields", "a.c",
     "struct s { int a : 9; void *p; int b : 9; };\nint pthread_create(void *, "
     "void *, void *(*)(void *), void *);\nvoid *f(void *p) { return 0; "
     "}\nvoid g(struct s *s) { pthread_create(0, 0, f, s); }",
     "ARGS='--allow=unproven a.c --'"},
    // Text that cannot be rearranged.
    {"unsplittable-declaration", "a.c",
     "#define BOTH b, *p\nstruct s { char a; long l; char BOTH, c; };"},
});

TEST(Reasons, EachHasItsCode) {
  for (const auto &[Codes, File, Text, Setup] : Cases) {
    const Sandbox Box;
    Box.write(File, Text);
    const std::string Printed =
        Box.run(Twine("ARGS='") + File + " --'; " + Setup +
                "; padlint fix --diff --format=json $ARGS; padlint show "
                "--format=json $ARGS")
            .Out;
    for (const StringRef Code : llvm::split(Codes, ' '))
      EXPECT_TRUE(
          StringRef(Printed).contains((R"("code":")" + Code + R"(")").str()))
          << Code.str() << " is not in "
          << StringRef(Printed).take_front(500).str();
  }
}

} // namespace padlint
