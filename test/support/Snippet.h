// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Parses and lints code that is held in memory, for a pinned target.

#ifndef PADLINT_TEST_SUPPORT_SNIPPET_H
#define PADLINT_TEST_SUPPORT_SNIPPET_H

#include "lint/Lint.h"
#include <map>

namespace padlint {

struct Snippet {
  std::string Code;
  /// Its extension gives the language.
  std::string File = "main.c";
  std::vector<std::string> Targets = {"x86_64-linux-gnu"};
  std::vector<std::string> Flags = {};
  /// By name. Those that are no headers are parsed too.
  std::map<std::string, std::string> Others = {};
  /// The text of a settings file.
  std::string Config = {};
  bool Deep = false;
  bool Explain = false;
  bool Uses = false;
  bool ServesManyFiles = false;
  bool Storage = false;
  /// Without Targets, its name gives the target.
  std::string Compiler = "clang";
};

struct Analysed {
  Settings Config;
  Program Source;
  LintResult Linted;
  /// The strategy of each run of Clang.
  std::vector<std::string> Attempts;

  /// The first layout of the record \p Name. Ends the program if there is none,
  /// and says what did not parse.
  const Entry &operator[](StringRef Name) const;
  bool has(StringRef Name) const;
  /// The suggested order, as "a, b", or "" for none.
  std::string orderOf(StringRef Name) const;
  /// Such as "a@0 b@4", in bytes.
  std::string offsetsOf(StringRef Name) const;
  std::vector<std::string> findings() const;
  std::vector<std::string> errors() const;
};

/// For code that may have errors.
Analysed analyseBroken(const Snippet &Input);
/// Ends the program on an error, so that a typo cannot pass for "no findings".
Analysed analyse(const Snippet &Input);

} // namespace padlint

#endif // PADLINT_TEST_SUPPORT_SNIPPET_H
