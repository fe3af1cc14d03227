// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Places in source files, and the names by which files are known.

#ifndef PADLINT_MODEL_LOCATION_H
#define PADLINT_MODEL_LOCATION_H

#include "model/LLVM.h"
#include <compare>

namespace padlint {

struct Location {
  /// Relative to the project's root if the file is under it, else absolute.
  std::string File;
  unsigned Line = 0;
  /// In bytes, from 1.
  unsigned Column = 0;

  auto operator<=>(const Location &) const = default;

  void map(auto &IO) {
    IO("file", File);
    IO("line", Line);
    IO("column", Column);
  }
};

/// Whether \p Path is \p Folder or lies under it. Both are absolute.
bool isUnder(StringRef Path, StringRef Folder);

/// \p Path relative to \p Folder if it lies under it, else unchanged.
std::string relativeTo(StringRef Path, StringRef Folder);

/// \p Path, taken from \p Folder if it is relative.
std::string absoluteFrom(StringRef Path, StringRef Folder);

/// absoluteFrom, with links resolved if the file exists.
std::string realPath(StringRef Path, StringRef Folder);

} // namespace padlint

#endif // PADLINT_MODEL_LOCATION_H
