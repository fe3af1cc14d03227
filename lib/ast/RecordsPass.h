// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Collects the records, with Clang's own layouts of them.

#ifndef PADLINT_AST_RECORDSPASS_H
#define PADLINT_AST_RECORDSPASS_H

#include "ast/Pass.h"
#include <memory>

namespace padlint {

/// Also adds what each definition says about the order of its own fields, and
/// the signs that a layout has another owner.
std::unique_ptr<Pass> makeRecordsPass();

} // namespace padlint

#endif // PADLINT_AST_RECORDSPASS_H
