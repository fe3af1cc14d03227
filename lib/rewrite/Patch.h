// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Prints edits as a patch that `git apply` takes.

#ifndef PADLINT_REWRITE_PATCH_H
#define PADLINT_REWRITE_PATCH_H

#include "rewrite/Edits.h"

namespace padlint {

/// \p Edits are those of \p Original, sorted. \p Path names the file.
void writePatch(StringRef Path, StringRef Original, ArrayRef<Edit> Edits,
                raw_ostream &OS);

} // namespace padlint

#endif // PADLINT_REWRITE_PATCH_H
