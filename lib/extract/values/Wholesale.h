// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the code that reaches fields and enumerations without an access to
/// them: through bytes, offsets, bindings and types.

#ifndef PADLINT_EXTRACT_VALUES_WHOLESALE_H
#define PADLINT_EXTRACT_VALUES_WHOLESALE_H

#include "extract/values/ValueRecorder.h"

namespace padlint {

/// Records what \p S itself does so, without its children.
void addWholesaleUses(const clang::Stmt &S, ValueRecorder &Recorder);

/// Records the fields that a `typeof` or `decltype` in \p Type names.
void addMeasuredFields(clang::QualType Type, ValueRecorder &Recorder);

} // namespace padlint

#endif // PADLINT_EXTRACT_VALUES_WHOLESALE_H
