// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Judges findings by what they save in all, not in one object.

#ifndef PADLINT_CENSUS_RANKING_H
#define PADLINT_CENSUS_RANKING_H

#include "advice/Adviser.h"
#include "census/Survey.h"

namespace padlint {

/// The settings for a lint whose findings rankByRealBytes will judge. A record
/// that saves little may be there a million times.
Settings withoutThresholds(Settings Config);

/// Gives each padding finding its real bytes, drops those below the thresholds
/// of
/// \p Config, and puts the largest first.
void rankByRealBytes(const Survey &Counted, const Settings &Config,
                     std::vector<Finding> &Findings);

/// Gives advice its real bytes if \p IsCounted, and drops what is below the
/// thresholds of \p Config. \p Objects also tells which records are never on
/// the heap.
void priceAdvice(const Survey &Objects, bool IsCounted, const Settings &Config,
                 std::vector<RecordAdvice> &All);

} // namespace padlint

#endif // PADLINT_CENSUS_RANKING_H
