// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Recognises the copies of other projects.

#ifndef PADLINT_CONFIG_VENDORED_H
#define PADLINT_CONFIG_VENDORED_H

#include "model/Reason.h"
#include "llvm/ADT/StringMap.h"
#include <set>

namespace padlint {

class VendorFinder {
public:
  /// Both are absolute. \p SourceFolder holds most of the sources, or is empty.
  /// It stands for a \p Root that has no licence, as a build's folder has none.
  VendorFinder(std::string Root, StringRef SourceFolder);

  /// Why \p File, named as in a Location, is taken for another project's. Not
  /// set if it is not.
  Reason whyVendored(StringRef File);

private:
  Reason judgeFolder(StringRef Folder);

  std::string Root;
  /// This and the folders above it are the project itself.
  std::string Home;
  /// Hashes of the project's own licences, which its parts may repeat.
  std::set<uint64_t> OwnLicences;
  llvm::StringMap<Reason> Folders;
};

/// Whether one of the folders of \p File is one that builds use for such
/// copies.
Reason whyInVendoredFolder(StringRef File);

} // namespace padlint

#endif // PADLINT_CONFIG_VENDORED_H
