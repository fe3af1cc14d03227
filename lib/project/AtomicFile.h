// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Writes a file so that it is never seen in part.

#ifndef PADLINT_PROJECT_ATOMICFILE_H
#define PADLINT_PROJECT_ATOMICFILE_H

#include "model/LLVM.h"

namespace padlint {

/// Replaces the file at \p Path, which is no link, and keeps its mode.
Error writeAtomically(StringRef Path, StringRef Text);

} // namespace padlint

#endif // PADLINT_PROJECT_ATOMICFILE_H
