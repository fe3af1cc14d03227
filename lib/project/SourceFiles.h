// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The file system as parses see it: each file is read once, and every look is
/// noted, so that a result can be checked against the disk later.

#ifndef PADLINT_PROJECT_SOURCEFILES_H
#define PADLINT_PROJECT_SOURCEFILES_H

#include "model/Location.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace padlint {

/// Text that stands in for files on disk, by real path.
using Overlay = std::map<std::string, std::string>;

/// One look at the file system, and what it saw. Looks that found nothing
/// count: a header that appears there later hides the one that was used.
struct Probe {
  /// Any other state is the hash of the contents.
  enum : uint8_t { Missing, Folder, Unread, Unreadable };

  /// Absolute.
  std::string Path;
  uint64_t State = Missing;
  /// The folder was listed, and the state is a hash of what it held.
  bool IsListing = false;
  /// Where its links led, if that was asked.
  std::string RealPath = {};
  /// An earlier look that met the same file, which `#pragma once` would skip.
  std::string SameAs = {};

  bool wasRead() const { return State > Unreadable && !IsListing; }

  void map(auto &IO) {
    IO("path", Path);
    IO("state", State);
    IO("is_listing", IsListing);
    IO("real_path", RealPath);
    IO("same_as", SameAs);
  }
};

class SourceFiles final : public llvm::vfs::ProxyFileSystem {
public:
  explicit SourceFiles(const Overlay &Edited);

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &Path) override;
  bool exists(const Twine &Path) override {
    return static_cast<bool>(status(Path));
  }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const Twine &Path) override;
  std::error_code getRealPath(const Twine &Path,
                              SmallVectorImpl<char> &Output) override;
  llvm::vfs::directory_iterator dir_begin(const Twine &Folder,
                                          std::error_code &Failure) override;

  /// The text at the absolute \p Path, followed by a null.
  std::optional<StringRef> read(StringRef Path);
  /// For a SourceReader: read(), of files named as in a Location.
  auto readerFrom(StringRef Root) {
    return
        [this, Root](StringRef File) { return read(absoluteFrom(File, Root)); };
  }
  /// Whether a new look would see what \p Earlier saw.
  bool confirms(const Probe &Earlier);
  /// The looks since the last call. Text from before may now be released.
  std::vector<Probe> takeProbes();

private:
  struct Node {
    llvm::ErrorOr<llvm::vfs::Status> Status = std::error_code();
    std::unique_ptr<llvm::MemoryBuffer> Text;
    /// The text that stands in for the file, if any does.
    const std::string *Unsaved = nullptr;
    uint64_t Hash = 0;
    std::string RealPath;
    bool Probed = false;
    bool Opened = false;
    bool Refused = false;
    bool Resolved = false;
    bool Listed = false;
  };
  using Entry = llvm::StringMapEntry<Node>;

  Entry &probe(const Twine &Path);
  static StringRef realPathOf(Entry &File);
  std::error_code load(Entry &File);
  uint64_t hashListing(Entry &Folder);

  const Overlay &Edited;
  llvm::StringMap<Node> Nodes;
  std::vector<Entry *> Probed;
  uint64_t LoadedBytes = 0;
};

} // namespace padlint

#endif // PADLINT_PROJECT_SOURCEFILES_H
