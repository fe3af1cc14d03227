// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the names in text that is not C, such as assembly code.

#ifndef PADLINT_LEX_WORDS_H
#define PADLINT_LEX_WORDS_H

#include "model/LLVM.h"
#include <set>

namespace padlint {

/// Adds each name of \p Text. One that starts with an underscore is also added
/// without, since Mach-O and Win32 put one before every name from C.
void addWords(StringRef Text, std::set<std::string> &Into);

} // namespace padlint

#endif // PADLINT_LEX_WORDS_H
