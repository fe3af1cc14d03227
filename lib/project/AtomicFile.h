// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Writes a file so that it is never seen in part.

#ifndef PADLINT_PROJECT_ATOMICFILE_H
#define PADLINT_PROJECT_ATOMICFILE_H

#include "model/LLVM.h"

namespace padlint {

/// Replaces the file at \p Path, which is no link, and keeps its mode, and its
/// owner where that is allowed.
Error writeAtomically(StringRef Path, StringRef Text);

/// Writes \p Text to a new file \p Draft, with the mode and the owner of \p
/// Path, so that renaming it is all that is left to do.
Error writeDraft(StringRef Path, StringRef Draft, StringRef Text);

} // namespace padlint

#endif // PADLINT_PROJECT_ATOMICFILE_H
