// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Follows the addresses and sizes that have left the types behind.
///
/// Each function is solved once, callees first. What it does with its
/// parameters goes into its summary, and is judged at each call with what that
/// call passes. So a wrapper of malloc is as good as malloc, and a helper that
/// ends in fwrite is as bad as fwrite.

#ifndef PADLINT_ANALYSIS_ESCAPES_H
#define PADLINT_ANALYSIS_ESCAPES_H

#include "analysis/CallGraph.h"
#include "analysis/Verdicts.h"

namespace padlint {

/// With \p AllowsABI, code that is loaded at run time is no obstacle.
///
/// A function for which \p HasOtherBody holds may do anything with what it is
/// given.
void followEscapes(const CallGraph &Calls,
                   llvm::function_ref<bool(const FunctionFacts &)> HasOtherBody,
                   bool AllowsABI, VerdictBuilder &Out);

} // namespace padlint

#endif // PADLINT_ANALYSIS_ESCAPES_H
