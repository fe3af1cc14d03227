// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds why a record's fields must stay as they are.

#ifndef PADLINT_ADVICE_OBSTACLES_H
#define PADLINT_ADVICE_OBSTACLES_H

#include "config/Settings.h"
#include "lint/Suppressions.h"
#include "rules/LayoutEngine.h"

namespace padlint {

/// The definitions whose layout is deliberate, is relied on, or is not ours to
/// edit, each with the first such reason.
std::map<SiteId, Cause> findObstacles(const Program &Source,
                                      const Settings &Config,
                                      const Suppressions &Comments,
                                      const LayoutEngine &Engine);

/// Whether \p Obstacle is only that a library's users can see the record, which
/// its author may well accept.
bool isOnlyPublic(const Reason &Obstacle);

} // namespace padlint

#endif // PADLINT_ADVICE_OBSTACLES_H
