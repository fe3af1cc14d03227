// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Tells which other code may reach a record, when only a part of a C program
/// has been parsed.

#ifndef PADLINT_FLOW_FRONTIER_H
#define PADLINT_FLOW_FRONTIER_H

#include "flow/Options.h"
#include "model/Program.h"

namespace padlint {

/// The names by which addresses leave the part, or enter it.
struct Frontier {
  /// Functions whose bodies count.
  std::set<std::string> Callees;
  /// Functions, variables and fields of which every use counts.
  std::set<std::string> Used;
  /// Records and variables that hold the address, so that all code which can
  /// see them counts.
  std::set<std::string> Holders;
  /// It goes where no name follows it.
  bool IsEverywhere = false;
};

/// Follows the records \p Wanted through \p Part, as findObservers does.
Frontier findFrontier(const Program &Part, const std::set<SiteId> &Wanted,
                      const FlowOptions &Options);

} // namespace padlint

#endif // PADLINT_FLOW_FRONTIER_H
