// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What a compiler's name, and that of the file behind it, say about it.

#ifndef PADLINT_TOOLCHAIN_COMPILER_H
#define PADLINT_TOOLCHAIN_COMPILER_H

#include "model/LLVM.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace padlint {

struct Compiler {
  /// Empty for the host.
  std::string Triple;
  bool IsCXX = false;
  /// It takes the flags of Microsoft's cl.
  bool IsCL = false;
  /// It may be a cross compiler, for a target that Clang does not know.
  bool IsUnknown = false;
  bool IsGCC = false;
  bool IsNVCC = false;
  /// It is IAR's, or Keil's armcc, whose options are their own.
  bool IsIAROrKeil = false;
  /// It is unknown, and its name shows that it is not for this machine.
  bool IsForeign = false;
  /// What follows the name, as in `gcc-12` or `gcc-win32`.
  std::string Suffix = {};
  /// With its links resolved. Empty if it is not on this machine.
  std::string Path = {};
};

/// \p Program is looked for as a shell in \p Directory would.
Compiler identifyCompiler(StringRef Program, StringRef Directory,
                          llvm::vfs::FileSystem &Files);

/// \p Arguments from the compiler on, without the likes of ccache before it.
ArrayRef<std::string> withoutLaunchers(ArrayRef<std::string> Arguments);

} // namespace padlint

#endif // PADLINT_TOOLCHAIN_COMPILER_H
