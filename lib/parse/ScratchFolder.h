// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A temporary folder for what Clang must write and then read.

#ifndef PADLINT_PARSE_SCRATCHFOLDER_H
#define PADLINT_PARSE_SCRATCHFOLDER_H

#include "toolchain/Commands.h"

namespace padlint {

class ScratchFolder {
public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder &) = delete;
  ScratchFolder &operator=(const ScratchFolder &) = delete;
  ~ScratchFolder();

  /// Empty if it could not be made.
  StringRef path() const { return Path; }

  /// \p Files, but with this folder straight from the disk: it changes during a
  /// parse, and no result depends on it.
  FileSystem over(FileSystem Files) const;

private:
  SmallString<128> Path;
};

} // namespace padlint

#endif // PADLINT_PARSE_SCRATCHFOLDER_H
