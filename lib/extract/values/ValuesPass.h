// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The pass that collects Program::Numbers, on which advice rests.

#ifndef PADLINT_EXTRACT_VALUES_VALUESPASS_H
#define PADLINT_EXTRACT_VALUES_VALUESPASS_H

#include "ast/Pass.h"

namespace padlint {

std::unique_ptr<Pass> makeValuesPass();

} // namespace padlint

#endif // PADLINT_EXTRACT_VALUES_VALUESPASS_H
