// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "xcode/Discovery.h"

#include "model/Location.h"
#include "support/XML.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace padlint {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

bool isXcodeBundle(StringRef Path) {
  return Path.ends_with(".xcodeproj") || Path.ends_with(".xcworkspace");
}

static std::vector<std::string> listFolder(StringRef Folder) {
  std::vector<std::string> Entries;
  std::error_code Failure;
  for (fs::directory_iterator Entry(Folder, Failure), End; Entry != End;
       Entry.increment(Failure))
    if (!path::filename(Entry->path()).starts_with("."))
      Entries.push_back(Entry->path());
  llvm::sort(Entries);
  return Entries;
}

std::vector<std::string> listFiles(StringRef Folder) {
  // The folder may be a home folder.
  constexpr size_t MostFiles = 200'000;
  std::vector<std::string> Files;
  std::error_code Failure;
  for (fs::recursive_directory_iterator
           Entry(Folder, Failure, /*follow_symlinks=*/false),
       End;
       Entry != End && Files.size() < MostFiles; Entry.increment(Failure)) {
    if (path::filename(Entry->path()).starts_with("."))
      Entry.no_push();
    else if (Entry->type() != fs::file_type::directory_file)
      Files.push_back(Entry->path());
  }
  llvm::sort(Files);
  return Files;
}

static std::vector<std::string> bundlesIn(StringRef Folder) {
  const std::vector<std::string> Entries = listFolder(Folder);
  std::vector<std::string> Bundles;
  for (const StringRef Extension : {".xcworkspace", ".xcodeproj"})
    if (Bundles.empty())
      llvm::copy_if(
          Entries, std::back_inserter(Bundles), [&](const std::string &Entry) {
            return Entry.ends_with(Extension) && !projectsIn(Entry).empty();
          });
  return Bundles;
}

std::vector<std::string> findXcodeBundlesAbove(StringRef Folder,
                                               StringRef Root) {
  std::vector<std::string> Bundles = bundlesIn(Folder);
  if (!Bundles.empty() || Folder == Root || !isUnder(Folder, Root))
    return Bundles;
  return findXcodeBundlesAbove(path::parent_path(Folder), Root);
}

std::vector<std::string> findXcodeBundlesBelow(StringRef Folder) {
  constexpr unsigned MostLevels = 2;
  std::vector<std::string> Level{Folder.str()};
  std::vector<std::string> Bundles;
  for (unsigned Depth = 0; Depth < MostLevels && Bundles.empty(); ++Depth) {
    for (const std::string &Parent : std::exchange(Level, {}))
      llvm::append_range(Level, listFolder(Parent));
    for (const std::string &Each : Level)
      llvm::append_range(Bundles, bundlesIn(Each));
  }
  return Bundles;
}

std::vector<std::string> projectsIn(const std::string &Bundle) {
  if (Bundle.ends_with(".xcodeproj"))
    return {Bundle};
  const auto Contents =
      llvm::MemoryBuffer::getFile(Bundle + "/contents.xcworkspacedata");
  std::vector<std::string> Groups{path::parent_path(Bundle).str()};
  std::vector<std::string> Projects;
  forEachXMLTag(Contents ? (*Contents)->getBuffer() : "", [&](XMLTag Tag) {
    const auto [Anchor, Written] =
        StringRef(Tag.Attributes["location"]).split(':');
    const std::string Path = findIgnoringCase(absoluteFrom(
        Written, Anchor == "group" ? Groups.back() : Groups.front()));
    if (Tag.Name == "Group")
      Groups.push_back(Path);
    else if (Tag.Name == "/Group" && Groups.size() > 1)
      Groups.pop_back();
    // The project of Pods is not there until they are installed.
    else if (Path.ends_with(".xcodeproj") && fs::exists(Path))
      Projects.push_back(Path);
  });
  return Projects;
}

std::string findIgnoringCase(StringRef Path) {
  if (fs::exists(Path) || !path::has_parent_path(Path))
    return Path.str();
  for (std::string &Entry :
       listFolder(findIgnoringCase(path::parent_path(Path))))
    if (path::filename(Entry).equals_insensitive(path::filename(Path)))
      return std::move(Entry);
  return Path.str();
}

} // namespace padlint
