// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds a project's headers by name, as Xcode's header maps do.

#ifndef PADLINT_FRONTEND_HEADERFINDER_H
#define PADLINT_FRONTEND_HEADERFINDER_H

#include "frontend/Parse.h"

namespace padlint {

/// \p Files with a made-up include folder, \p Folder, in which `Lib/Name.h`
/// leads to the `Name.h` of the project at \p Root that is nearest to
/// \p MainFile.
FileSystem findHeadersByName(FileSystem Files, std::string Folder,
                             std::string MainFile, std::string Root);

} // namespace padlint

#endif // PADLINT_FRONTEND_HEADERFINDER_H
