// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The flags that have Clang predefine what GCC does.

#ifndef PADLINT_TOOLCHAIN_GCC_MACROS_H
#define PADLINT_TOOLCHAIN_GCC_MACROS_H

#include "llvm/Support/VersionTuple.h"
#include "llvm/TargetParser/Triple.h"
#include <string>
#include <vector>

namespace padlint {

/// The types behind <stdint.h>, and the size of enums. \p ABI is the value of
/// -mabi.
std::vector<std::string> typesOfGCC(const llvm::Triple &Platform,
                                    llvm::StringRef ABI);

/// GCC's version macros in place of Clang's, with stand-ins for the built-in
/// types and functions that headers then expect.
std::vector<std::string> identityOfGCC(const llvm::Triple &Platform,
                                       llvm::VersionTuple Version, bool IsCXX);

} // namespace padlint

#endif // PADLINT_TOOLCHAIN_GCC_MACROS_H
