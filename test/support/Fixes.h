// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Runs `fix` on one record and the code that uses it.

#ifndef PADLINT_TEST_SUPPORT_FIXES_H
#define PADLINT_TEST_SUPPORT_FIXES_H

#include "support/Sandbox.h"

namespace padlint {

/// `struct S { char a; long l; char b; };`, the common headers of C, and then
/// \p Uses, from line 6.
inline std::string fixWith(StringRef Uses, StringRef File = "main.c",
                           StringRef Flags = "") {
  return fix(
      "struct S { char a; long l; char b; };\n#include <stddef.h>\n#include "
      "<stdio.h>\n#include <stdlib.h>\n#include <string.h>\n" +
          Uses.str(),
      File, Flags);
}

inline auto isRefused(const std::string &Why) {
  return testing::AllOf(testing::StartsWith("refused: "),
                        testing::HasSubstr(Why));
}

inline auto isFixed() {
  return testing::StartsWith("struct S { char a; char b; long l; };");
}

} // namespace padlint

#endif // PADLINT_TEST_SUPPORT_FIXES_H
