// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Pairs the records of a binary with those of its source.

#ifndef PADLINT_DWARF_MATCHING_H
#define PADLINT_DWARF_MATCHING_H

#include "dwarf/Reader.h"
#include "facts/Program.h"

namespace padlint {

/// Gives each record of \p Source that \p Binary describes too its observed
/// layout. Where the binary has one that the source has in none of its
/// configurations, that is the one. Returns how many records got one.
size_t addDebugLayouts(const std::set<DebugRecord> &Binary, Program &Source);

} // namespace padlint

#endif // PADLINT_DWARF_MATCHING_H
