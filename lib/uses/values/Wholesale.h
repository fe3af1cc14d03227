// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the code that reaches fields and enumerations without an access to
/// them: through bytes, offsets, bindings and types.

#ifndef PADLINT_USES_VALUES_WHOLESALE_H
#define PADLINT_USES_VALUES_WHOLESALE_H

#include "uses/values/ValueRecorder.h"

namespace padlint {

/// Records what \p S itself does so, without its children.
void addWholesaleUses(const clang::Stmt &S, ValueRecorder &Recorder);

/// Records the fields that a `typeof` or `decltype` in \p Type names.
void addMeasuredFields(clang::QualType Type, ValueRecorder &Recorder);

} // namespace padlint

#endif // PADLINT_USES_VALUES_WHOLESALE_H
