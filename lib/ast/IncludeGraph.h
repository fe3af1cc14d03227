// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Which of the user's headers each file includes.

#ifndef PADLINT_AST_INCLUDEGRAPH_H
#define PADLINT_AST_INCLUDEGRAPH_H

#include "model/LLVM.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/FileSystem/UniqueID.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace padlint {

/// By the includer, the paths of the headers as Clang found them.
using IncludeGraph =
    llvm::DenseMap<llvm::sys::fs::UniqueID, std::vector<std::string>>;

/// Has the run of \p Macros fill \p Into.
void watchIncludes(clang::Preprocessor &Macros, IncludeGraph &Into);

} // namespace padlint

#endif // PADLINT_AST_INCLUDEGRAPH_H
