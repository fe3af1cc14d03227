// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "project/IncludeIndex.h"
#include "model/Text.h"
#include "toolchain/FileTypes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

namespace padlint {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// What follows each `#include` of \p Text, in whatever branch.
static std::vector<std::string> findIncludes(StringRef Text) {
  std::vector<std::string> Names;
  for (StringRef Line : llvm::split(withoutBOM(Text), '\n')) {
    Line = Line.ltrim();
    if (!Line.consume_front("#"))
      continue;
    Line = Line.ltrim();
    if (Line.consume_front("include") || Line.consume_front("import"))
      Names.push_back(
          Line.ltrim()
              .substr(1)
              .take_until([](char C) { return C == '"' || C == '>'; })
              .str());
  }
  return Names;
}

static std::vector<std::string> listSources(const JobList &Sources,
                                            StringRef Root) {
  // The root may be a home folder.
  constexpr unsigned MostEntries = 500'000;
  std::vector<std::string> Files;
  std::error_code Failure;
  unsigned Count = 0;
  for (fs::recursive_directory_iterator
           It(Root, Failure, /*follow_symlinks=*/false),
       End;
       It != End && ++Count < MostEntries; It.increment(Failure)) {
    const std::string &Path = It->path();
    if (path::filename(Path).starts_with(".") || Path == Sources.BuildFolder)
      It.no_push();
    else if (isCFamily(Path) && It->type() == fs::file_type::regular_file)
      Files.push_back(relativeTo(Path, Root));
  }
  llvm::sort(Files);
  return Files;
}

IncludeIndex::IncludeIndex(const JobList &Sources, StringRef Root)
    : Files(listSources(Sources, Root)) {
  Links ByName;
  for (const std::string &File : Files)
    ByName[path::filename(File)].emplace_back(File);
  for (const std::string &File : Files) {
    const auto Buffer = llvm::MemoryBuffer::getFile(absoluteFrom(File, Root));
    for (const std::string &Name : Buffer ? findIncludes((*Buffer)->getBuffer())
                                          : std::vector<std::string>()) {
      SmallString<128> Beside(path::parent_path(File));
      path::append(Beside, Name);
      path::remove_dots(Beside, /*remove_dot_dot=*/true);
      const std::vector<StringRef> &Namesakes = ByName[path::filename(Name)];
      const bool IsBeside = llvm::is_contained(Namesakes, Beside.str());
      for (const StringRef Header : Namesakes) {
        if (IsBeside ? Header != Beside
                     : !Header.ends_with(StringRef(Name).ltrim("./")))
          continue;
        Includes[File].push_back(Header);
        Includers[Header].emplace_back(File);
      }
    }
  }
}

std::set<std::string> IncludeIndex::close(std::set<std::string> Reached,
                                          const Links &Next) {
  SmallVector<StringRef> Pending(Reached.begin(), Reached.end());
  while (!Pending.empty())
    if (const auto Found = Next.find(Pending.pop_back_val());
        Found != Next.end())
      for (const StringRef File : Found->second)
        if (Reached.emplace(File).second)
          Pending.push_back(File);
  return Reached;
}

std::optional<Job> IncludeIndex::findIncluder(const std::string &Header,
                                              const JobList &Sources,
                                              StringRef Root) const {
  llvm::StringMap<const Job *> Jobs;
  for (const Job &J : Sources.Jobs)
    if (!isHeader(J.File))
      Jobs.try_emplace(relativeTo(realPath(J.File, "/"), Root), &J);
  llvm::SetVector<StringRef> Users;
  Users.insert(Header);
  for (size_t Next = 0; Next < Users.size(); ++Next) {
    if (const Job *Found = Jobs.lookup(Users[Next]))
      return *Found;
    for (const StringRef File : Includers.lookup(Users[Next]))
      Users.insert(File);
  }
  return std::nullopt;
}

} // namespace padlint
