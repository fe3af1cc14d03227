// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Turns a command into a run of Clang that only reads.

#ifndef PADLINT_PARSE_INVOCATION_H
#define PADLINT_PARSE_INVOCATION_H

#include "toolchain/Commands.h"

namespace clang {
class CompilerInvocation;
class DiagnosticsEngine;
struct PreambleBounds;
class PreambleCallbacks;
class PrecompiledPreamble;
} // namespace clang

namespace padlint {

/// An invocation that writes no file, loads no plugin, module or precompiled
/// header, reports no warning and guesses at no misspelling. It must run on
/// \p Files as they are afterwards.
Expected<std::shared_ptr<clang::CompilerInvocation>>
makeInvocation(const Command &Compile, FileSystem &Files);

/// Reports as remarks the warnings that \p Compile asks for. No pragma or flag
/// can turn those into errors.
void remarkOnWarnings(const Command &Compile,
                      clang::DiagnosticsEngine &Diagnostics);

/// If Clang does not know the processor that \p Invocation names, as with one
/// from a newer GCC, falls back on the target's default and says why.
std::optional<std::string>
dropUnknownProcessor(clang::CompilerInvocation &Invocation);

/// The directives at the top of \p Text.
clang::PreambleBounds preambleOf(StringRef Text);

/// Parses the preamble of \p Text, which stands for the main file, without
/// function bodies, and keeps the result in memory. Null if there are errors.
std::shared_ptr<const clang::PrecompiledPreamble>
precompile(clang::CompilerInvocation Invocation, StringRef Text,
           const FileSystem &Files, clang::PreambleCallbacks &Callbacks);

/// Has \p Invocation start after \p Headers, which stand for none of its file.
void startAfter(const clang::PrecompiledPreamble &Headers,
                clang::CompilerInvocation &Invocation, FileSystem &Files);

/// The arguments that Clang's front end gets for \p Compile.
std::string describeInvocation(const Command &Compile, FileSystem Files);

} // namespace padlint

#endif // PADLINT_PARSE_INVOCATION_H
