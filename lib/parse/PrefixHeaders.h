// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The headers that a command includes ahead of its file.

#ifndef PADLINT_PARSE_PREFIXHEADERS_H
#define PADLINT_PARSE_PREFIXHEADERS_H

#include "model/LLVM.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace padlint {

/// Another compiler's precompiled header is of no use, but its source is. If
/// \p MainFile is one of these headers, it gets only those before it.
void readPrefixAsText(clang::PreprocessorOptions &Options, StringRef MainFile,
                      llvm::vfs::FileSystem &Files);

} // namespace padlint

#endif // PADLINT_PARSE_PREFIXHEADERS_H
