// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Asks a compiler for its headers and macros, if --query-driver allows that.

#ifndef PADLINT_TOOLCHAIN_GCC_QUERY_H
#define PADLINT_TOOLCHAIN_GCC_QUERY_H

#include "toolchain/Compiler.h"
#include "llvm/Support/Error.h"
#include <map>

namespace padlint {

struct DriverAnswers {
  std::string Triple;
  /// In the order of search.
  std::vector<std::string> Folders;
  /// Those without parameters.
  std::map<std::string, std::string> Macros;
};

/// Whether one of \p Globs matches the absolute path \p Program.
bool mayQuery(ArrayRef<std::string> Globs, StringRef Program);

/// Runs \p Program on an empty file, with those of \p Flags that choose a
/// target or a library. Each question is asked once in a process.
Expected<DriverAnswers> queryDriver(StringRef Program,
                                    ArrayRef<std::string> Flags, bool IsCXX);

} // namespace padlint

#endif // PADLINT_TOOLCHAIN_GCC_QUERY_H
