// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Parses deeply only the files that can see or reach a few records.

#ifndef PADLINT_FIX_DEEPENING_H
#define PADLINT_FIX_DEEPENING_H

#include "flow/Options.h"
#include "project/Analyser.h"
#include "project/IncludeIndex.h"

namespace padlint {

/// \p Project has been outlined and run, and gave \p Outline. Deepens the jobs
/// that may include the definition of one of \p Wanted, and then, round by
/// round, those whose text names something through which its address goes.
Error deepenFor(const std::set<SiteId> &Wanted, const Program &Outline,
                Analyser &Project, const IncludeIndex &Includes,
                const Overlay &Buffers, const Settings &Config);

} // namespace padlint

#endif // PADLINT_FIX_DEEPENING_H
