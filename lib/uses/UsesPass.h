// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Collects the code that depends on the order of records' fields.

#ifndef PADLINT_USES_USESPASS_H
#define PADLINT_USES_USESPASS_H

#include "ast/Pass.h"
#include <memory>

namespace padlint {

/// Adds facts, lists, routines and what is known of the unseen text. No
/// function body may have been skipped.
std::unique_ptr<Pass> makeUsesPass();

} // namespace padlint

#endif // PADLINT_USES_USESPASS_H
