// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Compiles the C++20 modules that a file imports, from their sources. The
/// build's own may be another compiler's, stale, or not yet there.

#ifndef PADLINT_PARSE_NAMEDMODULES_H
#define PADLINT_PARSE_NAMEDMODULES_H

#include "toolchain/Commands.h"
#include "clang/Frontend/CompilerInvocation.h"

namespace padlint {

/// One object serves all the files of a worker, and keeps what it has compiled.
class NamedModules {
public:
  /// Has \p Invocation find the imports of \p Compile, in \p Files.
  Error attach(const Command &Compile, clang::CompilerInvocation &Invocation,
               FileSystem &Files);

private:
  struct Interface {
    std::unique_ptr<llvm::MemoryBuffer> Bytes;
    /// The files that it was made from, with the hashes of their contents.
    std::vector<std::pair<std::string, uint64_t>> Inputs;
  };

  static Expected<Interface>
  compile(const Command &Source,
          const std::map<std::string, std::string> &Earlier, FileSystem Files);

  std::map<uint64_t, Interface> Compiled;
};

} // namespace padlint

#endif // PADLINT_PARSE_NAMEDMODULES_H
