// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Explains an option that a verb does not have.

#ifndef PADLINT_TOOL_PADLINT_OPTIONNAMES_H
#define PADLINT_TOOL_PADLINT_OPTIONNAMES_H

#include "model/LLVM.h"
#include "llvm/Support/CommandLine.h"

namespace padlint {

/// Fails at the first of \p Words that looks like an option and is none of
/// \p Chosen's. The library would read it as a group of one-letter options, and
/// so take `--heap-onyl` for a request for help.
Error checkOptionNames(ArrayRef<const char *> Words,
                       const llvm::cl::SubCommand &Chosen,
                       ArrayRef<const llvm::cl::SubCommand *> Verbs);

} // namespace padlint

#endif // PADLINT_TOOL_PADLINT_OPTIONNAMES_H
