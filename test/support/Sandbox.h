// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A temporary folder in which tests run padlint as a user would.

#ifndef PADLINT_TEST_SUPPORT_SANDBOX_H
#define PADLINT_TEST_SUPPORT_SANDBOX_H

#include "model/LLVM.h"
#include "llvm/Support/JSON.h"
#include <gmock/gmock.h>

namespace padlint {

/// 24 bytes that fit in 16, on any 64-bit target.
inline constexpr const char *Wasteful =
    "struct sample {\n  char a;\n  double value;\n  char b;\n};\n";

struct Outcome {
  int Code = 0;
  std::string Out;
  std::string Err;
};

/// Commands find the built padlint, and the matching clang and clang-tidy,
/// first in their path. $SOURCE and $BUILD name the project's folders.
class Sandbox {
public:
  Sandbox();
  Sandbox(const Sandbox &) = delete;
  Sandbox &operator=(const Sandbox &) = delete;
  ~Sandbox();

  std::string path(StringRef Name = "") const;
  void write(StringRef Name, StringRef Text) const;
  std::string read(StringRef Name) const;
  /// Writes compile_commands.json with one entry for each command, whose last
  /// word is its file.
  void writeDatabase(ArrayRef<std::string> Commands) const;

  /// Runs \p Command with `sh`, in the folder.
  Outcome run(const Twine &Command) const;
  /// The output of a command that must succeed.
  std::string output(const Twine &Command) const;
  /// The errors of a command that must exit with 2.
  std::string complaint(const Twine &Command) const;
  bool has(StringRef Program) const {
    return run("command -v " + Program).Code == 0;
  }
  /// "name=size" for each record that `padlint show` lists with \p Arguments.
  std::string sizes(const Twine &Arguments = "") const;

private:
  std::string Top;
};

/// Runs `padlint fix` on \p Code alone. Returns the new text, or "refused: "
/// and what was printed.
std::string fix(StringRef Code, StringRef File = "main.c",
                StringRef Flags = "");

} // namespace padlint

#endif // PADLINT_TEST_SUPPORT_SANDBOX_H
