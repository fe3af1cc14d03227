// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "model/Location.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace padlint {

bool isUnder(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

std::string relativeTo(StringRef Path, StringRef Folder) {
  if (Folder.empty() || !isUnder(Path, Folder))
    return Path.str();
  return Path.drop_front(Folder.rtrim('/').size()).ltrim('/').str();
}

std::string absoluteFrom(StringRef Path, StringRef Folder) {
  SmallString<256> Joined(llvm::sys::path::is_absolute(Path) ? "" : Folder);
  llvm::sys::path::append(Joined, Path);
  llvm::sys::path::remove_dots(Joined);
  return Joined.str().str();
}

std::string realPath(StringRef Path, StringRef Folder) {
  SmallString<256> Absolute(absoluteFrom(Path, Folder));
  SmallString<256> Real;
  if (!llvm::sys::fs::real_path(Absolute, Real))
    return Real.str().str();
  llvm::sys::path::remove_dots(Absolute, /*remove_dot_dot=*/true);
  return Absolute.str().str();
}

} // namespace padlint
