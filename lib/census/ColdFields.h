// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the large members that a profile shows to be little used.

#ifndef PADLINT_CENSUS_COLDFIELDS_H
#define PADLINT_CENSUS_COLDFIELDS_H

#include "advice/Proposal.h"
#include "census/Tallies.h"

namespace padlint {

/// Adds those of the record \p Id, whose objects are \p Counted. \p All and \p
/// Rest are the whole peak.
void addColdFields(RecordId Id, const Row &Counted, ArrayRef<Holding> All,
                   ArrayRef<Unattributed> Rest, Sizer &Sizes,
                   std::vector<ColdField> &Into);

} // namespace padlint

#endif // PADLINT_CENSUS_COLDFIELDS_H
