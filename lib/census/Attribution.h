// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Joins a profile with the source.

#ifndef PADLINT_CENSUS_ATTRIBUTION_H
#define PADLINT_CENSUS_ATTRIBUTION_H

#include "census/Holding.h"
#include "census/Sizer.h"
#include "model/Census.h"

namespace padlint {

struct Attribution {
  /// All the blocks, with a type or not.
  std::vector<Holding> Held;
  /// By bytes.
  std::vector<Unattributed> Rest;
  /// The files that have changed since the profile was made.
  std::vector<Problem> Problems;
};

/// Fails if \p Run has nothing to do with the code that \p Source has for \p
/// Triple.
Expected<Attribution> attribute(const Profile &Run, const Program &Source,
                                StringRef Triple, StringRef Root, Sizer &Sizes);

inline bool isOfStaleProfile(const Problem &Found) {
  return Found.Why.Is == Code::ProfileLineMoved ||
         Found.Why.Is == Code::ProfileSizeDiffers;
}

} // namespace padlint

#endif // PADLINT_CENSUS_ATTRIBUTION_H
