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
  /// The text of the trial before, which the file may still have.
  std::optional<std::string> Tried = {};

  void map(auto &IO) {
    IO("file", File);
    IO("old", Old);
    IO("new", New);
    IO("tried", Tried);
  }
};
} // namespace

static Error changedSinceRead(StringRef File) {
  return createStringError("'" + File +
                           "' changed since it was read, so no edit was kept");
}

/// The files that still have their old text. Fails if one has neither.
static Expected<std::vector<Replacement>>
findPending(ArrayRef<Replacement> Files, StringRef Root) {
  std::vector<Replacement> Pending;
  for (const Replacement &Each : Files) {
    const auto Buffer =
        llvm::MemoryBuffer::getFile(absoluteFrom(Each.File, Root));
    const std::optional<StringRef> Text =
        Buffer ? std::optional((*Buffer)->getBuffer()) : std::nullopt;
    if (Text == Each.New)
      continue;
    if (!Text || (Text != Each.Old && Text != Each.Tried))
      return changedSinceRead(Each.File);
    Pending.push_back(Each);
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
  return Error::success();
}

static Error replaceFiles(ArrayRef<Replacement> Files, StringRef Root) {
  if (Error Failure = writeDrafts(Files, Root))
    return Failure;
  return renameDrafts(llvm::map_range(Files, std::mem_fn(&Replacement::File)),
                      Root);
}

static Error writeJournal(const std::vector<Replacement> &Files,
                          StringRef Root) {
  return replaceFiles({{JournalName.str(), "", encode(Files)}}, Root);
}

static Error removeJournal(StringRef Root) {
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

Error prepareChanges(const FileChanges &Changes, StringRef Root) {
  std::vector<Replacement> Files;
  for (const auto &[File, Change] : Changes)
    Files.push_back(
        {File, Change.Original, applyEdits(Change.Original, Change.Edits)});
  if (Error Failure = findPending(Files, Root).takeError())
    return Failure;
  if (Error Failure = writeJournal(Files, Root))
    return Failure;
  Error Failure = writeDrafts(Files, Root);
  if (Failure)
    llvm::consumeError(removeJournal(Root));
  return Failure;
}

Error commitChanges(const FileChanges &Changes, StringRef Root) {
  if (Changes.empty())
    return Error::success();
  if (Error Failure = prepareChanges(Changes, Root))
    return Failure;
  if (Error Failure = renameDrafts(llvm::make_first_range(Changes), Root))
    return Failure;
  return removeJournal(Root);
}

Error switchTrial(const FileChanges &From, const FileChanges &To,
                  StringRef Root) {
  std::map<std::string, Replacement> ByFile;
  for (const auto &[File, Change] :
       llvm::concat<const FileChanges::value_type>(From, To))
    ByFile[File] = {File, Change.Original, Change.Original, Change.Original};
  for (const auto &[File, Change] : From)
    ByFile[File].Tried = applyEdits(Change.Original, Change.Edits);
  for (const auto &[File, Change] : To)
    ByFile[File].New = applyEdits(Change.Original, Change.Edits);
  std::vector<Replacement> Files;
  llvm::append_range(Files, llvm::make_second_range(ByFile));

  Expected<std::vector<Replacement>> Pending = findPending(Files, Root);
  if (!Pending)
    return Pending.takeError();
  if (Error Failure = writeJournal(Files, Root))
    return Failure;
  return replaceFiles(*Pending, Root);
}

Error keepTrial(StringRef Root) { return removeJournal(Root); }

bool hasJournal(StringRef Root) {
  return fs::exists(absoluteFrom(JournalName, Root));
}

/// Edits on trial must all go, since some of them alone may break the program.
/// So a file that someone else has changed meanwhile is saved under another
/// name.
static Error setChangesAside(std::vector<Replacement> &Files, StringRef Root,
                             std::string &Summary) {
  for (Replacement &Each : Files) {
    if (!llvm::errorToBool(findPending(Each, Root).takeError()))
      continue;
    const std::string Path = absoluteFrom(Each.File, Root);
    const auto Buffer = llvm::MemoryBuffer::getFile(Path);
    if (!Buffer)
      return llvm::createFileError(Path, Buffer.getError());
    Each.Old = (*Buffer)->getBuffer();
    if (Error Failure = writeAtomically(Path + ".padlint-saved", Each.Old))
      return Failure;
    Summary += "; the changed text of '" + Each.File + "' is in '" + Each.File +
               ".padlint-saved'";
  }
  return Error::success();
}

Expected<std::string> recover(StringRef Root, Recovery Direction) {
  const std::string Path = absoluteFrom(JournalName, Root);
  const auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createStringError("there is no interrupted fix in '" + Root + "'");
  auto Files = decode<std::vector<Replacement>>((*Buffer)->getBuffer());
  if (!Files)
    return llvm::createFileError(Path, Files.takeError());
  const bool WasOnTrial = !Files->empty() && Files->front().Tried;
  if (WasOnTrial)
    Direction = Recovery::Undo;
  if (Direction == Recovery::Undo)
    for (Replacement &Each : *Files)
      std::swap(Each.Old, Each.New);
  std::string Summary = Direction == Recovery::Undo
                            ? "took back the interrupted fix"
                            : "finished the interrupted fix";
  if (WasOnTrial)
    if (Error Failure = setChangesAside(*Files, Root, Summary))
      return Failure;
  removeDrafts(*Files, Root);
  Expected<std::vector<Replacement>> Pending = findPending(*Files, Root);
  if (!Pending)
    return createStringError(toString(Pending.takeError()) +
                             "; restore it, or remove " + JournalName +
                             " to leave the files as they are");
  if (Error Failure = replaceFiles(*Pending, Root))
    return Failure;
  if (Error Failure = removeJournal(Root))
    return Failure;
  return Summary;
}

} // namespace padlint
