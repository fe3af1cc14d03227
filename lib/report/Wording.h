// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The prose for reasons and findings.

#ifndef PADLINT_REPORT_WORDING_H
#define PADLINT_REPORT_WORDING_H

#include "model/Report.h"

namespace padlint {

/// One clause, such as "its file is generated".
std::string spell(const Reason &Why);

/// The message of \p F and each note, one to a line.
std::string spellWithNotes(const Finding &F);

} // namespace padlint

#endif // PADLINT_REPORT_WORDING_H
