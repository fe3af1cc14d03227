// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "config/Vendored.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace padlint {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

Reason whyInVendoredFolder(StringRef File) {
  if (File.starts_with('/'))
    return {};
  for (const StringRef Folder : llvm::split(File, '/'))
    if (llvm::is_contained(
            {"vendor",       "vendored",     "third_party", "third-party",
             "thirdparty",   "3rdparty",     "3rd_party",   "3rd-party",
             "external",     "externals",    "extern",      "deps",
             "_deps",        "dependencies", "subprojects", "submodules",
             "node_modules", "pods",         "carthage",    "vcpkg_installed"},
            Folder.lower()))
      return because(Code::VendoredFolder, Folder);
  return {};
}

/// A hash of each licence in \p Folder, whatever its line breaks.
static std::set<uint64_t> findLicences(StringRef Folder) {
  std::set<uint64_t> Found;
  std::error_code Failure;
  for (fs::directory_iterator It(Folder, Failure), End; It != End;
       It.increment(Failure)) {
    const StringRef Name = path::filename(It->path());
    const std::string Stem = Name.take_while(llvm::isAlpha).upper();
    const bool IsLicence =
        llvm::is_contained(
            {"LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT"},
            Stem) &&
        !llvm::is_contained({".c", ".cc", ".cpp", ".h", ".o", ".py", ".sh"},
                            path::extension(Name));
    if (!IsLicence)
      continue;
    if (const auto Buffer = llvm::MemoryBuffer::getFile(It->path())) {
      std::string Text = (*Buffer)->getBuffer().str();
      std::erase_if(Text, llvm::isSpace);
      Found.insert(llvm::xxh3_64bits(Text));
    }
  }
  return Found;
}

VendorFinder::VendorFinder(std::string Root, StringRef SourceFolder)
    : Root(std::move(Root)), Home(this->Root), OwnLicences(findLicences(Home)) {
  if (!OwnLicences.empty() || SourceFolder.empty())
    return;
  Home = SourceFolder.str();
  for (StringRef Folder = Home; !Folder.empty();
       Folder = path::parent_path(Folder))
    OwnLicences.merge(findLicences(Folder));
}

Reason VendorFinder::judgeFolder(StringRef Folder) {
  if (Folder.empty() || isUnder(Home, Folder) || isUnder(Root, Folder))
    return {};
  if (const auto Known = Folders.find(Folder); Known != Folders.end())
    return Known->second;
  Reason Why = judgeFolder(path::parent_path(Folder));
  const std::set<uint64_t> Licences = findLicences(Folder);
  if (!Why && fs::exists(absoluteFrom(".git", Folder)))
    Why = because(Code::Submodule, relativeTo(Folder, Root));
  if (!Why && !std::ranges::includes(OwnLicences, Licences))
    Why = because(Code::OwnLicence, relativeTo(Folder, Root));
  return Folders[Folder] = Why;
}

Reason VendorFinder::whyVendored(StringRef File) {
  const Reason Why = whyInVendoredFolder(File);
  return Why ? Why : judgeFolder(path::parent_path(absoluteFrom(File, Root)));
}

} // namespace padlint
