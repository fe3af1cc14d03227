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

enum class Truth : uint8_t {
  /// A comparison, or another expression that gives only true or false.
  Condition,
  /// A 0 or 1 that is written out, which may or may not mean a truth value.
  Literal,
  Number,
};

/// What \p Value is, which is stored in \p Target. A copy of that counts as a
/// literal.
Truth truthOf(const clang::Expr &Value, const clang::ValueDecl &Target,
              const ValueRecorder &Recorder);

/// \p Given after its bits were combined with others.
Values mixed(Values Given);

} // namespace padlint

#endif // PADLINT_EXTRACT_VALUES_RESULTS_H
