// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the memory that a profile cannot have seen.

#ifndef PADLINT_CENSUS_BLINDSPOTS_H
#define PADLINT_CENSUS_BLINDSPOTS_H

#include "facts/Program.h"
#include "profile/Profile.h"

namespace padlint {

/// What \p Run says that it lacks, and what \p Source shows it to lack. \p
/// SeenBytes is the footprint of its heap and of the static data.
std::vector<Cause> findBlindSpots(const Profile &Run, const Program &Source,
                                  uint64_t SeenBytes);

/// Whether a census with \p BlindSpot may have only a small part of the heap.
bool hidesMostOfHeap(const Reason &BlindSpot);

} // namespace padlint

#endif // PADLINT_CENSUS_BLINDSPOTS_H
