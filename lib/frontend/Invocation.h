// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Turns a command into a run of Clang that only reads.

#ifndef PADLINT_FRONTEND_INVOCATION_H
#define PADLINT_FRONTEND_INVOCATION_H

#include "frontend/Parse.h"

namespace padlint {

/// An invocation that writes no file, loads no plugin, module or precompiled
/// header, reports no warning and guesses at no misspelling.
Expected<std::shared_ptr<clang::CompilerInvocation>>
makeInvocation(const Command &Compile, const FileSystem &Files);

/// If Clang does not know the processor that \p Invocation names, as with one
/// from a newer GCC, falls back on the target's default and says why.
std::optional<std::string>
dropUnknownProcessor(clang::CompilerInvocation &Invocation);

} // namespace padlint

#endif // PADLINT_FRONTEND_INVOCATION_H
