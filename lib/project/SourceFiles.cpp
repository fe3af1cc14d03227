// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "project/SourceFiles.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace padlint {

namespace vfs = llvm::vfs;

namespace {
class LoadedFile final : public vfs::File {
public:
  LoadedFile(vfs::Status Status, StringRef Text)
      : Status(std::move(Status)), Text(Text) {}

  llvm::ErrorOr<vfs::Status> status() override { return Status; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const Twine &Name, int64_t, bool, bool) override {
    return llvm::MemoryBuffer::getMemBuffer(Text, Name.str());
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status Status;
  StringRef Text;
};
} // namespace

SourceFiles::SourceFiles(const Overlay &Edited)
    : ProxyFileSystem(vfs::createPhysicalFileSystem().release()),
      Edited(Edited) {}

StringRef SourceFiles::realPathOf(Entry &File) {
  if (File.second.RealPath.empty())
    File.second.RealPath = realPath(File.first(), "/");
  return File.second.RealPath;
}

SourceFiles::Entry &SourceFiles::probe(const Twine &Path) {
  SmallString<256> Absolute;
  Path.toVector(Absolute);
  // Should this fail, so does the look.
  std::ignore = makeAbsolute(Absolute);
  const auto [It, IsNew] = Nodes.try_emplace(Absolute);
  Node &Found = It->second;
  if (IsNew) {
    Found.Status = getUnderlyingFS().status(Absolute);
    if (const auto Text =
            Edited.empty() ? Edited.end()
                           : Edited.find(Found.Status ? realPathOf(*It).str()
                                                      : Absolute.str().str());
        Text != Edited.end()) {
      Found.Unsaved = &Text->second;
      Found.Status = vfs::Status(Absolute,
                                 Found.Status ? Found.Status->getUniqueID()
                                              : vfs::getNextVirtualUniqueID(),
                                 {}, 0, 0, Text->second.size(),
                                 llvm::sys::fs::file_type::regular_file,
                                 llvm::sys::fs::all_read);
    }
  }
  if (!std::exchange(Found.Probed, true))
    Probed.push_back(&*It);
  return *It;
}

std::error_code SourceFiles::load(Entry &File) {
  Node &Found = File.second;
  if (!Found.Status)
    return Found.Status.getError();
  if (Found.Status->isDirectory())
    return std::make_error_code(std::errc::is_a_directory);
  if (!Found.Text) {
    if (Found.Unsaved) {
      Found.Text = llvm::MemoryBuffer::getMemBuffer(*Found.Unsaved);
    } else {
      // Not mapped, since the file may be saved while it is in use.
      auto Buffer = llvm::MemoryBuffer::getFile(File.first(), /*IsText=*/false,
                                                /*RequiresNullTerminator=*/true,
                                                /*IsVolatile=*/true);
      Found.Refused = !Buffer;
      if (!Buffer)
        return Buffer.getError();
      Found.Text = std::move(*Buffer);
    }
    Found.Status = vfs::Status::copyWithNewSize(*Found.Status,
                                                Found.Text->getBufferSize());
    Found.Hash =
        llvm::xxh3_64bits(Found.Text->getBuffer()) | (Probe::Unreadable + 1U);
    LoadedBytes += Found.Text->getBufferSize();
  }
  Found.Opened = true;
  return {};
}

llvm::ErrorOr<vfs::Status> SourceFiles::status(const Twine &Path) {
  const Node &Found = probe(Path).second;
  return Found.Status ? vfs::Status::copyWithNewName(*Found.Status, Path)
                      : Found.Status;
}

llvm::ErrorOr<std::unique_ptr<vfs::File>>
SourceFiles::openFileForRead(const Twine &Path) {
  Entry &File = probe(Path);
  if (const std::error_code Failure = load(File))
    return Failure;
  return std::make_unique<LoadedFile>(
      vfs::Status::copyWithNewName(*File.second.Status, Path),
      File.second.Text->getBuffer());
}

std::error_code SourceFiles::getRealPath(const Twine &Path,
                                         SmallVectorImpl<char> &Output) {
  Entry &File = probe(Path);
  if (!File.second.Status)
    return File.second.Status.getError();
  File.second.Resolved = true;
  const StringRef Real = realPathOf(File);
  Output.assign(Real.begin(), Real.end());
  return {};
}

vfs::directory_iterator SourceFiles::dir_begin(const Twine &Folder,
                                               std::error_code &Failure) {
  // The driver lists many folders that do not exist, for each file.
  Node &Found = probe(Folder).second;
  if (!Found.Status) {
    Failure = Found.Status.getError();
    return {};
  }
  Found.Listed = Found.Status->isDirectory();
  return ProxyFileSystem::dir_begin(Folder, Failure);
}

/// Folders are listed to find a toolchain's versions, or a header. Other files
/// do not count, since a run may write its report among them.
uint64_t SourceFiles::hashListing(Entry &Folder) {
  uint64_t &Hash = Folder.second.Hash;
  if (Hash)
    return Hash;
  std::error_code Failure;
  for (vfs::directory_iterator
           It = getUnderlyingFS().dir_begin(Folder.first(), Failure),
           End;
       It != End; It.increment(Failure))
    if (const StringRef Name = llvm::sys::path::filename(It->path());
        !Name.starts_with(".") &&
        (It->type() != llvm::sys::fs::file_type::regular_file ||
         Name.ends_with(".h")))
      Hash += llvm::xxh3_64bits(Name);
  return Hash |= 1U;
}

std::optional<StringRef> SourceFiles::read(StringRef Path) {
  Entry &File = probe(Path);
  return load(File) ? std::nullopt
                    : std::optional(File.second.Text->getBuffer());
}

static uint64_t stateOf(const llvm::ErrorOr<vfs::Status> &Status) {
  if (!Status)
    return Probe::Missing;
  return Status->isDirectory() ? Probe::Folder : Probe::Unread;
}

bool SourceFiles::confirms(const Probe &Earlier) {
  Entry &File = probe(Earlier.Path);
  if (Earlier.IsListing)
    return stateOf(File.second.Status) == Probe::Folder &&
           hashListing(File) == Earlier.State;
  if (!Earlier.RealPath.empty() && realPathOf(File) != Earlier.RealPath)
    return false;
  if (!Earlier.SameAs.empty()) {
    const auto &Other = probe(Earlier.SameAs).second.Status;
    if (!Other || !File.second.Status ||
        !Other->equivalent(*File.second.Status))
      return false;
  }
  if (Earlier.State == Probe::Unreadable)
    return load(File) && File.second.Refused;
  if (!Earlier.wasRead())
    return stateOf(File.second.Status) == Earlier.State;
  const bool IsSame =
      (File.second.Hash || !load(File)) && File.second.Hash == Earlier.State;
  File.second.Text.reset();
  return IsSame;
}

std::vector<Probe> SourceFiles::takeProbes() {
  std::vector<Probe> Probes;
  std::map<llvm::sys::fs::UniqueID, StringRef> FirstPaths;
  for (Entry *File : std::exchange(Probed, {})) {
    Node &Found = File->second;
    Found.Probed = false;
    if (std::exchange(Found.Listed, false))
      Probes.push_back(
          {File->first().str(), hashListing(*File), /*IsListing=*/true});
    Probe &Look =
        Probes.emplace_back(Probe{File->first().str(), stateOf(Found.Status)});
    if (Found.Status && Found.Status->isRegularFile())
      if (const auto [First, IsNew] = FirstPaths.try_emplace(
              Found.Status->getUniqueID(), File->first());
          !IsNew)
        Look.SameAs = First->second;
    if (std::exchange(Found.Refused, false))
      Look.State = Probe::Unreadable;
    if (std::exchange(Found.Opened, false))
      Look.State = Found.Hash;
    if (std::exchange(Found.Resolved, false))
      Look.RealPath = Found.RealPath;
  }
  constexpr uint64_t MostLoadedBytes = 128 << 20;
  if (LoadedBytes > MostLoadedBytes) {
    Nodes.clear();
    LoadedBytes = 0;
  }
  return Probes;
}

} // namespace padlint
