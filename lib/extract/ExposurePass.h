// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The pass that fills Program::Exposures.

#ifndef PADLINT_EXTRACT_EXPOSUREPASS_H
#define PADLINT_EXTRACT_EXPOSUREPASS_H

#include "ast/Pass.h"

namespace padlint {

std::unique_ptr<Pass> makeExposurePass();

} // namespace padlint

#endif // PADLINT_EXTRACT_EXPOSUREPASS_H
