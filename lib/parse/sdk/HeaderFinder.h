// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds a project's headers by name, as Xcode's header maps do.

#ifndef PADLINT_PARSE_SDK_HEADERFINDER_H
#define PADLINT_PARSE_SDK_HEADERFINDER_H

#include "toolchain/Commands.h"

namespace padlint {

struct HeaderMap {
  /// An include folder that does not exist.
  std::string Folder;
  std::string MainFile;
  std::string Root;
  /// Those whose umbrella header `__has_include` should find.
  std::vector<StringRef> Frameworks;
};

/// Whether \p Name is that of a header at the top of an SDK.
bool isSDKHeader(StringRef Name);

/// \p Files with the folder of \p Map, in which `Lib/Name.h` leads to the
/// `Name.h` under the root that is nearest to the main file.
FileSystem findHeadersByName(FileSystem Files, HeaderMap Map);

} // namespace padlint

#endif // PADLINT_PARSE_SDK_HEADERFINDER_H
