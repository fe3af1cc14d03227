// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What a compiler's name says about it. The compiler itself is never run.

#ifndef PADLINT_TOOLCHAIN_COMPILER_H
#define PADLINT_TOOLCHAIN_COMPILER_H

#include "model/LLVM.h"

namespace padlint {

struct Compiler {
  /// Empty for the host.
  std::string Triple;
  /// The flags that make Clang do what this compiler does unasked.
  std::vector<std::string> Defaults;
  bool IsCXX = false;
  /// It takes the flags of Microsoft's cl.
  bool IsCL = false;
  /// It may be a cross compiler, for a target that Clang does not know.
  bool IsUnknown = false;
};

Compiler identifyCompiler(StringRef Program);

/// \p Arguments from the compiler on, without the likes of ccache before it.
ArrayRef<std::string> withoutLaunchers(ArrayRef<std::string> Arguments);

} // namespace padlint

#endif // PADLINT_TOOLCHAIN_COMPILER_H
