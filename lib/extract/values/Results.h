// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The values that an integer expression can have.

#ifndef PADLINT_EXTRACT_VALUES_RESULTS_H
#define PADLINT_EXTRACT_VALUES_RESULTS_H

#include "extract/values/ValueRecorder.h"

namespace padlint {

/// Follows constants, copies, choices and masks. Any other arithmetic may give
/// all that its type holds.
Values resultsOf(const clang::Expr &E, ValueRecorder &Recorder);

/// \p Given after its bits were combined with others.
Values mixed(Values Given);

} // namespace padlint

#endif // PADLINT_EXTRACT_VALUES_RESULTS_H
