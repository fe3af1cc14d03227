// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reads the flags that a GCC specs file, such as nano.specs, gives the
/// compiler.

#ifndef PADLINT_TOOLCHAIN_GCC_SPECS_H
#define PADLINT_TOOLCHAIN_GCC_SPECS_H

#include "model/LLVM.h"
#include <string>
#include <vector>

namespace padlint {

/// The words that \p Text adds for the preprocessor and the compiler, given a
/// command with \p Flags. The linker's are left out.
std::vector<std::string> readSpecs(StringRef Text, ArrayRef<std::string> Flags,
                                   bool IsCXX);

} // namespace padlint

#endif // PADLINT_TOOLCHAIN_GCC_SPECS_H
