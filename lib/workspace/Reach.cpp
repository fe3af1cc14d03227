// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "workspace/Reach.h"
#include "toolchain/FileTypes.h"
#include "toolchain/Programs.h"
#include "llvm/Support/Path.h"

namespace padlint {

/// Without a database, the only sign of a header's other users is a file nearby
/// that names it.
static std::map<std::string, std::string>
findSharedHeaders(const std::set<std::string> &Read, StringRef Root) {
  namespace path = llvm::sys::path;
  std::set<std::string> Folders;
  for (const std::string &File : Read)
    if (!isHeader(File) || !path::is_absolute(File))
      Folders.insert(path::parent_path(absoluteFrom(File, Root)).str());

  std::map<std::string, std::string> Shared;
  for (const std::string &Folder : Folders) {
    std::error_code Failure;
    for (llvm::sys::fs::directory_iterator It(Folder, Failure), End; It != End;
         It.increment(Failure)) {
      const std::string Other = relativeTo(It->path(), Root);
      if (isHeader(Other) || Read.contains(Other))
        continue;
      const auto Buffer = llvm::MemoryBuffer::getFile(It->path());
      for (const std::string &Header : Read)
        if (Buffer && (*Buffer)->getBuffer().contains(
                          (path::filename(Header) + "\"").str()))
          Shared.try_emplace(Header, Other);
    }
  }
  return Shared;
}

Reach::Reach(const JobList &Sources, const std::set<std::string> &Read,
             StringRef Root)
    : Sources(Sources), Root(Root) {
  if (Sources.DatabasePath.empty())
    SharedHeaders = findSharedHeaders(Read, Root);
}

bool Reach::isIgnoredByGit(StringRef File) const {
  if (!Ignored) {
    // A repository's own settings could name a program to run as its monitor.
    const std::string List =
        readOutputOf({"git", "-C", Root, "-c", "core.fsmonitor=false",
                      "ls-files", "-z", "--others", "--ignored",
                      "--exclude-standard", "--directory"})
            .value_or("");
    Ignored.emplace();
    for (const StringRef Name : llvm::split(List, '\0'))
      Ignored->emplace(Name);
  }
  for (size_t End = 0; End != File.size();) {
    End = std::min(File.find('/', End), File.size() - 1) + 1;
    if (Ignored->contains(File.take_front(End)))
      return true;
  }
  return false;
}

Error Reach::checkUsers(const std::string &File,
                        const Snapshot &Current) const {
  for (const FailedJob &Failed : Current.Failures)
    if (!Failed.FilesRead || Failed.FilesRead->contains(File))
      return fail(Code::UserFailed, {Failed.File});
  for (const Problem &P : Current.Source.Problems)
    if (isHeader(File) && P.Why.Is == Code::MissingHeader)
      return fail(Code::UserBehindMissingHeader, P.Where);
  if (const auto Shared = SharedHeaders.find(File);
      Shared != SharedHeaders.end())
    return fail(Code::UserNotNamed, {Shared->second});
  return Error::success();
}

Error Reach::check(const Record &R, ArrayRef<Edit> Edits,
                   const Snapshot &Current) const {
  // Code reaches ivars only by name, and other files cannot even name these.
  const bool AreIvarsPrivate =
      R.ObjC &&
      llvm::none_of(Edits, [](const Edit &E) { return isHeader(E.File); });
  if (!AreIvarsPrivate)
    if (Error Failure = checkUsers(R.Where.File, Current))
      return Failure;

  StringRef Checked;
  for (const Edit &E : Edits) {
    if (std::exchange(Checked, E.File) == E.File)
      continue;
    const std::string Path = absoluteFrom(E.File, Root);
    if (!Sources.BuildFolder.empty() && isUnder(Path, Sources.BuildFolder))
      return fail(Code::InBuildFolder, {E.File});
    if (isIgnoredByGit(E.File))
      return fail(because(Code::IgnoredByGit, E.File), {E.File});
    // An editor's buffer need not have been saved yet.
    if (!llvm::sys::fs::exists(Path))
      continue;
    if (!llvm::sys::fs::can_write(Path))
      return fail(Code::ReadOnly, {E.File});
    // A file is replaced by a new one, which its folder must take.
    if (!llvm::sys::fs::can_write(llvm::sys::path::parent_path(Path)))
      return fail(Code::FolderReadOnly, {E.File});
  }
  return Error::success();
}

} // namespace padlint
