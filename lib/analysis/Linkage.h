// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Judges the facts that need no values to be followed: those about types, and
/// those that show when the files are linked.

#ifndef PADLINT_ANALYSIS_LINKAGE_H
#define PADLINT_ANALYSIS_LINKAGE_H

#include "analysis/CallGraph.h"
#include "analysis/Verdicts.h"

namespace padlint {

/// Finds constructs that are not understood, unions, functions and variables
/// that are out of sight, and declarations that disagree.
void checkLinkage(const Program &Source, const CallGraph &Calls,
                  VerdictBuilder &Out);

} // namespace padlint

#endif // PADLINT_ANALYSIS_LINKAGE_H
