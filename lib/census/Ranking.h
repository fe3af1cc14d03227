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

/// The file and written name of the \p Count records with the most bytes in the
/// census of \p Results.
std::set<std::pair<std::string, std::string>> findLargest(const Report &Results,
                                                          size_t Count);

/// Gives advice its real bytes if there is a census, and drops what is below
/// the thresholds of \p Config.
void priceAdvice(const Survey *Counted, const Settings &Config,
                 std::vector<RecordAdvice> &All);

} // namespace padlint

#endif // PADLINT_CENSUS_RANKING_H
