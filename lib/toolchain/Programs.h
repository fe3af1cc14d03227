// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Asks other programs.

#ifndef PADLINT_TOOLCHAIN_PROGRAMS_H
#define PADLINT_TOOLCHAIN_PROGRAMS_H

#include "model/LLVM.h"
#include <optional>
#include <string>

namespace padlint {

/// What \p Command prints, or nothing if it fails or takes too long. It is
/// found in the PATH, and speaks English. Its errors are dropped unless \p
/// WithErrors.
std::optional<std::string> readOutputOf(ArrayRef<StringRef> Command,
                                        bool WithErrors = false);

} // namespace padlint

#endif // PADLINT_TOOLCHAIN_PROGRAMS_H
