// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds Xcode's projects and files on a disk that need not be a Mac's.

#ifndef PADLINT_XCODE_DISCOVERY_H
#define PADLINT_XCODE_DISCOVERY_H

#include "model/LLVM.h"

namespace padlint {

bool isXcodeBundle(StringRef Path);

/// The workspaces, or else the projects, in \p Folder or in its nearest parent
/// that has any. No folder above \p Root is searched.
std::vector<std::string> findXcodeBundlesAbove(StringRef Folder,
                                               StringRef Root);
/// The same for the nearest level below \p Folder.
std::vector<std::string> findXcodeBundlesBelow(StringRef Folder);

/// \p Bundle if it is a project, or else the projects of that workspace.
std::vector<std::string> projectsIn(const std::string &Bundle);

/// The file that a Mac, which ignores case, would open for the absolute \p
/// Path.
std::string findIgnoringCase(StringRef Path);

/// The files at any depth under \p Folder, sorted, without the hidden ones.
std::vector<std::string> listFiles(StringRef Folder);

} // namespace padlint

#endif // PADLINT_XCODE_DISCOVERY_H
