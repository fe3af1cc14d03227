// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "project/IncludeIndex.h"
#include "toolchain/FileTypes.h"
#include "clang/Basic/TokenKinds.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

namespace padlint {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// What follows each `#include` of \p Text, in whatever branch.
static std::vector<std::string> findIncludes(StringRef Text) {
  namespace scan = clang::dependency_directives_scan;
  SmallVector<scan::Token> Tokens;
  SmallVector<scan::Directive> Directives;
  // After an error, the directives before it are still given.
  clang::scanSourceForDependencyDirectives(Text, Tokens, Directives);
  std::vector<std::string> Names;
  for (const scan::Directive &Each : Directives)
    for (const scan::Token &Word : Each.Tokens)
      if (Word.is(clang::tok::header_name))
        Names.push_back(Text.substr(Word.Offset + 1, Word.Length - 2).str());
  return Names;
}

/// Whether \p Path is of a kind that is only ever included, such as a table.
static bool isFragment(StringRef Path) {
  return llvm::is_contained(
      {".def", ".inc", ".inl", ".ipp", ".tbl", ".tcc", ".tpp"},
      path::extension(Path));
}

SourceTree listSources(const JobList &Sources, StringRef Root) {
  // -p may name a project that lies elsewhere.
  const std::string Top = Sources.SourceFolder.empty() ||
                                  Sources.SourceFolder == Root ||
                                  isUnder(Sources.SourceFolder, Root)
                              ? Root.str()
                              : findRepository(Sources.SourceFolder);
  // It may be a home folder.
  constexpr unsigned MostEntries = 500'000;
  SourceTree Tree;
  std::error_code Failure;
  unsigned Count = 0;
  for (fs::recursive_directory_iterator
           It(Top, Failure, /*follow_symlinks=*/false),
       End;
       It != End && ++Count < MostEntries; It.increment(Failure)) {
    const std::string &Path = It->path();
    // A hidden folder holds some tool's own files, unless it is for CI.
    const StringRef Name = path::filename(Path);
    if ((Name.starts_with(".") &&
         !llvm::is_contained({".ci", ".github"}, Name)) ||
        Path == Sources.BuildFolder) {
      It.no_push();
    } else if ((isCFamily(Path) || isFragment(Path) || isForeignSource(Path)) &&
               It->type() == fs::file_type::regular_file) {
      Tree.Files.push_back(relativeTo(Path, Root));
      if (const auto Status = It->status(); Status && !isForeignSource(Path))
        Tree.ByteCount += Status->getSize();
    }
  }
  llvm::sort(Tree.Files);
  return Tree;
}

IncludeIndex::IncludeIndex(std::vector<std::string> Tree, StringRef Root) {
  for (std::string &File : Tree)
    (isForeignSource(File) ? Foreign : Files).push_back(std::move(File));
  Includes.resize(Files.size());
  Includers.resize(Files.size());
  llvm::StringMap<std::vector<unsigned>> ByName;
  for (const auto [Number, File] : llvm::enumerate(Files))
    ByName[path::filename(File)].push_back(Number);
  for (const auto [Number, File] : llvm::enumerate(Files)) {
    const auto Buffer = llvm::MemoryBuffer::getFile(absoluteFrom(File, Root));
    for (const std::string &Name : Buffer ? findIncludes((*Buffer)->getBuffer())
                                          : std::vector<std::string>()) {
      SmallString<128> Beside(path::parent_path(File));
      path::append(Beside, Name);
      path::remove_dots(Beside, /*remove_dot_dot=*/true);
      const std::optional<unsigned> Neighbour = numberOf(Beside);
      for (const unsigned Header : ByName[path::filename(Name)]) {
        if (Neighbour ? Header != *Neighbour
                      : !StringRef(Files[Header])
                             .ends_with(StringRef(Name).ltrim("./")))
          continue;
        Includes[Number].push_back(Header);
        Includers[Header].push_back(Number);
      }
    }
  }
}

std::optional<unsigned> IncludeIndex::numberOf(StringRef File) const {
  const auto Found = llvm::lower_bound(Files, File);
  return Found != Files.end() && *Found == File
             ? std::optional<unsigned>(Found - Files.begin())
             : std::nullopt;
}

llvm::BitVector IncludeIndex::close(const std::set<std::string> &Start,
                                    const Links &Next) const {
  llvm::BitVector Reached(Files.size());
  for (const std::string &File : Start)
    if (const std::optional<unsigned> Number = numberOf(File))
      Reached.set(*Number);
  SmallVector<unsigned> Pending(Reached.set_bits());
  while (!Pending.empty()) {
    for (const unsigned Number : Next[Pending.pop_back_val()]) {
      if (!Reached.test(Number))
        Pending.push_back(Number);
      Reached.set(Number);
    }
  }
  return Reached;
}

std::set<std::string> IncludeIndex::withNames(std::set<std::string> Start,
                                              const Links &Next) const {
  const llvm::BitVector Reached = close(Start, Next);
  for (const unsigned Number : Reached.set_bits())
    Start.insert(Start.end(), Files[Number]);
  return Start;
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
    if (const std::optional<unsigned> Number = numberOf(Users[Next]))
      for (const unsigned Includer : Includers[*Number])
        Users.insert(Files[Includer]);
  }
  return std::nullopt;
}

} // namespace padlint
