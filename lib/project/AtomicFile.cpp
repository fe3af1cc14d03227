// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "project/AtomicFile.h"
#include "llvm/Support/FileSystem.h"

namespace padlint {

namespace fs = llvm::sys::fs;

/// Writes \p Text to the open \p File, and makes that like the file at \p Path.
static std::error_code fill(int File, StringRef Text, StringRef Path,
                            bool NeedsOwner) {
  llvm::raw_fd_ostream OS(File, /*shouldClose=*/false, /*unbuffered=*/true);
  OS << Text;
  const std::error_code Failure = OS.error();
  OS.clear_error();
  fs::file_status Model;
  if (Failure || fs::status(Path, Model))
    return Failure;
  // A change of owner clears some bits of the mode, so it comes first.
  if (const std::error_code Refused =
          fs::changeFileOwnership(File, Model.getUser(), Model.getGroup());
      Refused && NeedsOwner)
    return Refused;
  return fs::setPermissions(File, Model.permissions());
}

// llvm::writeToOutput ends the process when the disk is full.
Error writeAtomically(StringRef Path, StringRef Text) {
  Expected<fs::TempFile> Draft = fs::TempFile::create(Path + ".padlint-%%%%%%");
  if (!Draft)
    return llvm::createFileError(Path, Draft.takeError());
  if (const std::error_code Failure =
          fill(Draft->FD, Text, Path, /*NeedsOwner=*/false))
    return joinErrors(llvm::createFileError(Path, Failure), Draft->discard());
  if (Error NotKept = Draft->keep(Path))
    return llvm::createFileError(Path, std::move(NotKept));
  return Error::success();
}

Error writeDraft(StringRef Path, StringRef Draft, StringRef Text) {
  int File = -1;
  std::error_code Failure = fs::remove(Draft);
  if (!Failure)
    Failure = fs::openFileForWrite(Draft, File, fs::CD_CreateNew);
  if (!Failure) {
    Failure = fill(File, Text, Path, /*NeedsOwner=*/true);
    const std::error_code NotClosed = fs::closeFile(File);
    Failure = Failure ? Failure : NotClosed;
  }
  return Failure ? llvm::createFileError(Path, Failure) : Error::success();
}

} // namespace padlint
