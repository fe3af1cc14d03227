// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/Journal.h"
#include "model/Encoding.h"
#include "project/AtomicFile.h"

namespace padlint {

namespace fs = llvm::sys::fs;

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

static Error changedSinceRead(StringRef File) {
  return createStringError(
      "'" + File + "' changed since it was read, so no file was written");
}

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
      return changedSinceRead(Each.File);
  }
  return Pending;
}

/// It has a name that a later run can find, should this one be killed.
static std::string draftOf(StringRef File, StringRef Root) {
  return absoluteFrom(File, Root) + ".padlint-draft";
}

static void removeDrafts(ArrayRef<Replacement> Files, StringRef Root) {
  for (const Replacement &Each : Files)
    std::ignore = fs::remove(draftOf(Each.File, Root));
}

static Error writeDrafts(ArrayRef<Replacement> Files, StringRef Root) {
  for (const Replacement &Each : Files) {
    if (Error Failure = writeDraft(absoluteFrom(Each.File, Root),
                                   draftOf(Each.File, Root), Each.New)) {
      removeDrafts(Files, Root);
      return createStringError(toString(std::move(Failure)) +
                               ", so no file was written");
    }
  }
  return Error::success();
}

static Error renameDrafts(auto &&Files, StringRef Root) {
  for (const std::string &File : Files)
    if (const std::error_code Failure =
            fs::rename(draftOf(File, Root), absoluteFrom(File, Root)))
      return createStringError("'" + File + "': " + Failure.message() + "; " +
                               RecoveryHint);
  return llvm::errorCodeToError(fs::remove(absoluteFrom(JournalName, Root)));
}

Error checkInputs(const FixResult &Result, StringRef Root) {
  const Overlay Unedited;
  SourceFiles Files(Unedited);
  for (const Probe &Look : Result.Inputs)
    if (!Files.confirms(Look))
      return changedSinceRead(relativeTo(Look.Path, Root));
  return Error::success();
}

Error prepareChanges(const std::map<std::string, FileChange> &Changes,
                     StringRef Root) {
  std::vector<Replacement> Files;
  for (const auto &[File, Change] : Changes)
    Files.push_back(
        {File, Change.Original, applyEdits(Change.Original, Change.Edits)});
  if (Error Failure = findPending(Files, Root).takeError())
    return Failure;
  const std::string Journal = absoluteFrom(JournalName, Root);
  if (Error Failure =
          writeDrafts({{JournalName.str(), "", encode(Files)}}, Root))
    return Failure;
  if (const std::error_code Failure =
          fs::rename(draftOf(JournalName, Root), Journal))
    return llvm::createFileError(Journal, Failure);
  Error Failure = writeDrafts(Files, Root);
  if (Failure)
    std::ignore = fs::remove(Journal);
  return Failure;
}

Error commitChanges(const std::map<std::string, FileChange> &Changes,
                    StringRef Root) {
  if (Changes.empty())
    return Error::success();
  if (Error Failure = prepareChanges(Changes, Root))
    return Failure;
  return renameDrafts(llvm::make_first_range(Changes), Root);
}

bool hasJournal(StringRef Root) {
  return fs::exists(absoluteFrom(JournalName, Root));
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
  removeDrafts(*Files, Root);
  Expected<std::vector<Replacement>> Pending = findPending(*Files, Root);
  if (!Pending)
    return createStringError(toString(Pending.takeError()) +
                             "; restore it, or remove " + JournalName +
                             " to leave the files as they are");
  if (Error Failure = writeDrafts(*Pending, Root))
    return Failure;
  return renameDrafts(
      llvm::map_range(*Pending, std::mem_fn(&Replacement::File)), Root);
}

} // namespace padlint
