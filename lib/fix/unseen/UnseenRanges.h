// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The text that every reading of a file passes over.

#ifndef PADLINT_FIX_UNSEEN_UNSEENRANGES_H
#define PADLINT_FIX_UNSEEN_UNSEENRANGES_H

#include "model/Program.h"

namespace padlint {

/// By file, for each that was read. The ranges are sorted and do not overlap.
using UnseenRanges = std::map<StringRef, std::vector<UnseenRange>>;

UnseenRanges findUnseenRanges(const Program &Source);

} // namespace padlint

#endif // PADLINT_FIX_UNSEEN_UNSEENRANGES_H
