// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Keeps the manual true.

#include "support/Sandbox.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace padlint {

/// Runs the commands of each `console` block of \p Page, in one shell after
/// \p Setup, and compares what they print. A line of dots stands for any lines.
static void expectRealOutput(const Sandbox &Box, StringRef Page,
                             StringRef Setup) {
  const std::string Text = Box.read((PADLINT_SOURCE_DIR "/" + Page).str());
  std::string Script = "exec 2>&1\n" + Setup.str() + "\n";
  std::vector<std::string> Shown;
  for (const StringRef Block :
       llvm::drop_begin(llvm::split(Text, "```console")))
    for (const StringRef Step :
         llvm::drop_begin(llvm::split(Block.split("\n```").first, "\n$ "))) {
      const auto [Command, Output] = Step.split('\n');
      Script +=
          formatv("status=$?; printf '\\f'; (exit $status)\n{0}\n", Command);
      Shown.push_back(Output.str());
    }
  const std::string Printed = Box.run(Script).Out;
  const auto Real =
      llvm::to_vector(llvm::drop_begin(llvm::split(Printed, '\f')));
  ASSERT_FALSE(Shown.empty());
  ASSERT_EQ(Real.size(), Shown.size()) << Printed;
  for (const auto [Output, Expected] : llvm::zip_equal(Real, Shown)) {
    std::string Pattern;
    for (const StringRef Line : llvm::split(Expected, '\n'))
      Pattern += Line == "..." ? "(.*\n)?" : llvm::Regex::escape(Line) + "\n";
    EXPECT_TRUE(
        llvm::Regex("^" + Pattern + "$").match(Output.empty() ? "\n" : Output))
        << Page.str() << " shows:\n"
        << Expected << "\nbut it prints:\n"
        << Output.str();
  }
}

TEST(Manual, ShowsRealOutput) {
  // The figures are for x86-64 Linux, wherever the test runs.
  for (const StringRef Page : {"README.md", "docs/alignment.md",
                               "docs/advice.md", "docs/exposed-padding.md"})
    expectRealOutput(Sandbox(), Page,
                     "cp -r \"$SOURCE/docs\" . && echo 'targets: "
                     "[x86_64-linux-gnu]' >.padlint.yaml");
}

TEST(Manual, TheTutorialWorks) {
  const Sandbox Box;
  if (!Box.has("heaptrack") || !Box.has("git") ||
      Box.output("uname -m") != "x86_64\n")
    GTEST_SKIP() << "needs heaptrack and Git, on x86-64";
  expectRealOutput(
      Box, "docs/tutorial.md",
      "export CC=gcc && mkdir clone && cd clone && cp -r \"$SOURCE/docs\" .");
}

TEST(Manual, HasEveryOptionAsDoesTheCompletion) {
  const Sandbox Box;
  const std::string Options = Box.output(
      "for verb in check show verify fix census advise diff merge lsp; do "
      "padlint $verb --help; done | grep -o '^  --[a-z-]*' | grep -v help | "
      "sort -u");
  EXPECT_THAT(Options, testing::HasSubstr("--undo"));
  for (const StringRef File : {"/docs/commands.md", "/tool/padlint/padlint.1",
                               "/tool/padlint/completion.zsh"}) {
    const std::string Text = Box.output(R"(tr -d '\\' <"$SOURCE")" + File);
    for (const StringRef Option : llvm::split(StringRef(Options).trim(), '\n'))
      EXPECT_TRUE(StringRef(Text).contains(Option.trim()))
          << Option.str() << " in " << File.str();
  }
}

} // namespace padlint
