// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the reads, stores and calls in a body.

#ifndef PADLINT_EXTRACT_VALUES_ACCESSES_H
#define PADLINT_EXTRACT_VALUES_ACCESSES_H

#include "extract/values/ValueRecorder.h"

namespace padlint {

/// Records what \p Body does. It belongs to \p Owner, which may be a function,
/// a method, a block, or a variable or field that it initializes. The calls go
/// to
/// \p Calls, whose key the writes get.
void addAccesses(const clang::Stmt *Body, const clang::Decl &Owner,
                 ValueRecorder &Recorder, FunctionTraits &Calls);

/// Records that \p Holder, a field or a variable, starts as \p Value.
void addInitialValue(const clang::ValueDecl &Holder, const clang::Expr *Value,
                     ValueRecorder &Recorder);

} // namespace padlint

#endif // PADLINT_EXTRACT_VALUES_ACCESSES_H
