// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "project/AtomicFile.h"
#include "llvm/Support/FileSystem.h"

namespace padlint {

namespace fs = llvm::sys::fs;

// llvm::writeToOutput ends the process when the disk is full.
Error writeAtomically(StringRef Path, StringRef Text) {
  Expected<fs::TempFile> Draft = fs::TempFile::create(Path + ".padlint-%%%%%%");
  if (!Draft)
    return llvm::createFileError(Path, Draft.takeError());
  llvm::raw_fd_ostream OS(Draft->FD, /*shouldClose=*/false,
                          /*unbuffered=*/true);
  OS << Text;
  std::error_code Failure = OS.error();
  OS.clear_error();
  if (const llvm::ErrorOr<fs::perms> Mode = fs::getPermissions(Path);
      Mode && !Failure)
    Failure = fs::setPermissions(Draft->FD, *Mode);
  if (Failure)
    return joinErrors(llvm::createFileError(Path, Failure), Draft->discard());
  if (Error NotKept = Draft->keep(Path))
    return llvm::createFileError(Path, std::move(NotKept));
  return Error::success();
}

} // namespace padlint
