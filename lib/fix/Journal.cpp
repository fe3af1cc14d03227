// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/Journal.h"
#include "model/Encoding.h"
#include "project/AtomicFile.h"

namespace padlint {

namespace {
struct Replacement {
  std::string File;
  std::string Old;
  std::string New;

  void map(auto &IO) {
    IO("file", File);
    IO("old", Old);
    IO("new", New);
  }
};
} // namespace

/// The files that still have their old text. Fails if one has neither.
static Expected<std::vector<Replacement>>
findPending(ArrayRef<Replacement> Files, StringRef Root) {
  std::vector<Replacement> Pending;
  for (const Replacement &Each : Files) {
    const auto Buffer =
        llvm::MemoryBuffer::getFile(absoluteFrom(Each.File, Root));
    if (Buffer && (*Buffer)->getBuffer() == Each.Old)
      Pending.push_back(Each);
    else if (!Buffer || (*Buffer)->getBuffer() != Each.New)
      return createStringError(
          "'" + Each.File +
          "' changed since it was read, so no file was written");
  }
  return Pending;
}

static Error replay(ArrayRef<Replacement> Files, StringRef Root) {
  Expected<std::vector<Replacement>> Pending = findPending(Files, Root);
  if (!Pending)
    return createStringError(toString(Pending.takeError()) +
                             "; restore it, or remove " + JournalName +
                             " to leave the files as they are");
  for (const Replacement &Each : *Pending)
    if (Error Failure =
            writeAtomically(absoluteFrom(Each.File, Root), Each.New))
      return createStringError(toString(std::move(Failure)) +
                               "; 'padlint fix' finishes the edits, and "
                               "'padlint fix --undo' takes them back");
  return llvm::errorCodeToError(
      llvm::sys::fs::remove(absoluteFrom(JournalName, Root)));
}

Error commitChanges(const std::map<std::string, FileChange> &Changes,
                    StringRef Root) {
  std::vector<Replacement> Files;
  for (const auto &[File, Change] : Changes)
    Files.push_back(
        {File, Change.Original, applyEdits(Change.Original, Change.Edits)});
  if (Error Failure = findPending(Files, Root).takeError();
      Failure || Files.empty())
    return Failure;
  if (Error Failure =
          writeAtomically(absoluteFrom(JournalName, Root), encode(Files)))
    return Failure;
  return replay(Files, Root);
}

bool hasJournal(StringRef Root) {
  return llvm::sys::fs::exists(absoluteFrom(JournalName, Root));
}

Error recover(StringRef Root, Recovery Direction) {
  const std::string Path = absoluteFrom(JournalName, Root);
  const auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createStringError("there is no interrupted fix in '" + Root + "'");
  auto Files = decode<std::vector<Replacement>>((*Buffer)->getBuffer());
  if (!Files)
    return llvm::createFileError(Path, Files.takeError());
  if (Direction == Recovery::Undo)
    for (Replacement &Each : *Files)
      std::swap(Each.Old, Each.New);
  return replay(*Files, Root);
}

} // namespace padlint
