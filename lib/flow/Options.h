// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What the caller knows beyond the routines.

#ifndef PADLINT_FLOW_OPTIONS_H
#define PADLINT_FLOW_OPTIONS_H

#include "model/Flow.h"
#include "model/FunctionRole.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace padlint {

struct FlowOptions {
  /// What the settings add to the table of functions.
  std::map<std::string, FunctionRole> Functions;
  /// Code that is loaded at run time is no obstacle.
  bool AllowsABI = false;
  /// Sorted. The files that the database omits, of which some were parsed. What
  /// those use and do not define is taken to be in the others.
  ArrayRef<std::string> OmittedFiles = {};
  /// If set, the functions that the database's own configurations use. Any
  /// other is likely in a file of another configuration, and so gets only the
  /// records that it is given, and not all that those point to.
  const llvm::DenseSet<SymbolKey> *OwnCallees = nullptr;
};

} // namespace padlint

#endif // PADLINT_FLOW_OPTIONS_H
