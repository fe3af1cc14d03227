// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/ScratchFolder.h"
#include "model/Location.h"
#include "llvm/Support/FileSystem.h"

namespace padlint {

namespace vfs = llvm::vfs;

ScratchFolder::ScratchFolder() {
  if (llvm::sys::fs::createUniqueDirectory("padlint", Path))
    Path.clear();
}

ScratchFolder::~ScratchFolder() {
  if (!Path.empty())
    std::ignore = llvm::sys::fs::remove_directories(Path);
}

namespace {

class DirectFolder final : public vfs::ProxyFileSystem {
public:
  DirectFolder(StringRef Folder, padlint::FileSystem Files)
      : ProxyFileSystem(std::move(Files)), Folder(Folder) {}

  llvm::ErrorOr<vfs::Status> status(const Twine &Path) override {
    return holderOf(Path).status(Path);
  }
  bool exists(const Twine &Path) override {
    return holderOf(Path).exists(Path);
  }
  llvm::ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    return holderOf(Path).openFileForRead(Path);
  }

private:
  vfs::FileSystem &holderOf(const Twine &Path) {
    return isUnder(Path.str(), Folder) ? *Disk : getUnderlyingFS();
  }

  std::string Folder;
  padlint::FileSystem Disk = vfs::getRealFileSystem();
};

} // namespace

FileSystem ScratchFolder::over(FileSystem Files) const {
  return llvm::makeIntrusiveRefCnt<DirectFolder>(Path, std::move(Files));
}

} // namespace padlint
