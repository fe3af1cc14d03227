// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The headers that Clang sees, and does not see, when it stands in for GCC.

#ifndef PADLINT_TOOLCHAIN_GCC_OVERLAY_H
#define PADLINT_TOOLCHAIN_GCC_OVERLAY_H

#include "toolchain/Commands.h"

namespace padlint {

/// Has headers that make up for the differences between Clang's own and GCC's.
inline constexpr StringRef GCCStandInFolder = "/padlint-builtin/gcc";

/// \p Files with that folder, and without those of GCC's private headers that
/// Clang has too.
FileSystem withGCCOverlay(const Command &Compile, FileSystem Files);

} // namespace padlint

#endif // PADLINT_TOOLCHAIN_GCC_OVERLAY_H
