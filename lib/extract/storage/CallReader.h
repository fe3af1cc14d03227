// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Describes the calls in one body.

#ifndef PADLINT_EXTRACT_STORAGE_CALLREADER_H
#define PADLINT_EXTRACT_STORAGE_CALLREADER_H

#include "extract/storage/StoredTypes.h"

namespace clang {
class Decl;
class FunctionDecl;
class Stmt;
} // namespace clang

namespace padlint {

/// What \p S calls, constructs with or allocates with, if that is known.
const clang::FunctionDecl *calleeOf(const clang::Stmt &S);

/// The name that debug information gives \p Function, without its arguments.
std::string debugName(const clang::FunctionDecl &Function);

/// Sets the file and the calls of \p Into. \p KeyOf gives 0 for a function that
/// cannot allocate.
void readCalls(
    const clang::Decl &Owner,
    llvm::function_ref<FunctionKey(const clang::FunctionDecl &)> KeyOf,
    StoredTypes &Types, Places &Where, Caller &Into);

} // namespace padlint

#endif // PADLINT_EXTRACT_STORAGE_CALLREADER_H
