// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Tells, from the rules' own reasons, how a layout comes about.

#ifndef PADLINT_DESCRIBE_EXPLANATION_H
#define PADLINT_DESCRIBE_EXPLANATION_H

#include "describe/RuntimeLayouts.h"
#include "model/Report.h"

namespace padlint {

/// One sentence per step, from the first member of the record \p Id to the
/// heap. \p Described is its entry.
std::vector<std::string> explain(RecordId Id, const Entry &Described,
                                 RuntimeLayouts &Layouts);

} // namespace padlint

#endif // PADLINT_DESCRIBE_EXPLANATION_H
