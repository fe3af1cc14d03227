// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Arranges the blocks of a heap by who holds them.

#ifndef PADLINT_CENSUS_OWNERS_H
#define PADLINT_CENSUS_OWNERS_H

#include "census/Repricing.h"

namespace padlint {

/// The tree in which each block of \p Holdings appears once. A record's members
/// are its children. The record itself lies under the member that holds all of
/// its objects, or else at the root.
std::vector<Owner> findOwners(ArrayRef<Holding> Holdings, const Program &Source,
                              Anatomy &Parts, Sizer &Sizes, const Heap &Pool);

/// The static variables of \p Holdings, the largest first.
std::vector<Owner> listVariables(ArrayRef<Holding> Holdings,
                                 const Program &Source, Anatomy &Parts);

} // namespace padlint

#endif // PADLINT_CENSUS_OWNERS_H
