// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds who can see each record's layout.
///
///     routines → Linker → Summaries → Tracer, for each record → Pins → facts

#ifndef PADLINT_FLOW_OBSERVERS_H
#define PADLINT_FLOW_OBSERVERS_H

#include "flow/Options.h"
#include "model/Program.h"

namespace padlint {

/// The limits that follow from where addresses go in \p Source, which must have
/// its routines. It does not depend on the order of the files.
std::set<OrderFact> findObservers(const Program &Source,
                                  const FlowOptions &Options);

/// The functions that the routines of \p Source call or point to.
llvm::DenseSet<SymbolKey> findCallees(const Program &Source);

} // namespace padlint

#endif // PADLINT_FLOW_OBSERVERS_H
