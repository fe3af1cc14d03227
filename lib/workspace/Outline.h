// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What a file defines, to judge by its tokens alone.

#ifndef PADLINT_WORKSPACE_OUTLINE_H
#define PADLINT_WORKSPACE_OUTLINE_H

#include "model/LLVM.h"
#include "llvm/ADT/StringSet.h"

namespace padlint {

struct Outline {
  /// Also the macros, which can stand in for one.
  llvm::StringSet<> Functions;
  llvm::StringSet<> Records;
  /// The names of macros and enumerations, and of what is given a value outside
  /// functions.
  llvm::StringSet<> Constants;
  /// A macro names a file that it includes.
  bool HasComputedInclude = false;
};

/// Leaves out the positions for which \p Counts is false.
Outline outline(StringRef Text, llvm::function_ref<bool(unsigned)> Counts);

} // namespace padlint

#endif // PADLINT_WORKSPACE_OUTLINE_H
