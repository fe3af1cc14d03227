// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "toolchain/gcc/Imitation.h"
#include "model/Location.h"
#include "toolchain/gcc/Macros.h"
#include "toolchain/gcc/Overlay.h"
#include "toolchain/gcc/Specs.h"

namespace padlint {

GCCImitation::GCCImitation(const Compiler &Driver,
                           std::optional<DriverAnswers> Answers,
                           StringRef Directory, bool IsCXX,
                           llvm::vfs::FileSystem &Files)
    : Driver(Driver), Answers(std::move(Answers)),
      Installed(findInstallation(Driver, Files)), Directory(Directory),
      IsCXX(IsCXX), Files(Files) {}

llvm::VersionTuple GCCImitation::version() const {
  constexpr unsigned AssumedVersion = 12;
  llvm::VersionTuple Result;
  if (Answers) {
    auto Macros = Answers->Macros;
    if (!Result.tryParse(Macros["__GNUC__"] + "." + Macros["__GNUC_MINOR__"] +
                         "." + Macros["__GNUC_PATCHLEVEL__"]))
      return Result;
  }
  if (Installed)
    return Installed->Version;
  return Result.tryParse(Driver.Suffix) ? llvm::VersionTuple(AssumedVersion)
                                        : Result;
}

std::vector<std::string>
GCCImitation::expandSpecs(const SortedFlags &Flags,
                          std::vector<std::string> &Words) const {
  std::vector<std::string> Folders{Directory.str()};
  if (Installed) {
    Folders.push_back(Installed->Library);
    for (const std::string &Folder : Installed->targetFolders())
      Folders.push_back(Folder + "/lib");
  }
  std::vector<std::string> Missing;
  for (const std::string &Name : Flags.Specs) {
    const auto Folder = llvm::find_if(Folders, [&](StringRef Each) {
      return Files.exists(absoluteFrom(Name, Each));
    });
    const auto Text = Files.getBufferForFile(absoluteFrom(
        Name, Folder == Folders.end() ? Directory : StringRef(*Folder)));
    if (!Text) {
      Missing.push_back(Name);
      continue;
    }
    std::vector<std::string> Added =
        readSpecs((*Text)->getBuffer(), Words, IsCXX);
    // Arm's toolchains name a folder under their own sysroot so.
    for (std::string &Word : Added)
      if (Installed && Word.starts_with("=/"))
        Word.replace(0, 1, Installed->targetFolders().front());
    // They come before every folder that the command gives for system headers.
    Words.insert(Words.begin(), Added.begin(), Added.end());
  }
  return Missing;
}

/// Whether Clang can take GCC's word for \p Macro. The rest promise types and
/// features that it lacks.
static bool describesTarget(StringRef Macro) {
  return llvm::none_of(
      std::array{
          "__GNU",        "__GXX",         "__GCC",      "__STDC",
          "__cpp",        "__cplusplus",   "__FLT",      "__DEC",
          "__BFLT",       "__DBL",         "__LDBL",     "__SIZEOF_FLOAT",
          "__SEG_",       "__FLASH",       "__MEMX",     "__CHAR",
          "__WCHAR",      "__SIZE_TYPE",   "__OPTIMIZE", "__NO_INLINE",
          "__EXCEPTIONS", "__ARM_FEATURE", "__ARM_NEON"},
      [&](StringRef Family) { return Macro.starts_with(Family); });
}

std::vector<std::string>
GCCImitation::defaults(const llvm::Triple &Platform,
                       const SortedFlags &Flags) const {
  std::vector<std::string> Result = typesOfGCC(Platform, Flags.ABI);
  if (Answers)
    for (const auto &[Name, Value] : Answers->Macros)
      if (describesTarget(Name))
        Result.insert(Result.end(),
                      {"-U" + Name, formatv("-D{0}={1}", Name, Value)});
  return Result;
}

void GCCImitation::addHeaders(const llvm::Triple &Platform,
                              const SortedFlags &Flags,
                              std::vector<std::string> &Into) const {
  LibraryHeaders Found;
  if (Answers) {
    // The folders of C++ come before GCC's own, and those of C after it.
    const auto Own = llvm::find_if(Answers->Folders, [&](StringRef Folder) {
      return isPrivateHeaderFolder(Folder, Files);
    });
    const auto Split =
        Own == Answers->Folders.end() ? Answers->Folders.begin() : Own;
    Found = {{Answers->Folders.begin(), Split},
             {Split, Answers->Folders.end()}};
  } else if (!Installed) {
    return;
  } else if (Platform.isOSLinux()) {
    Into.push_back("--gcc-install-dir=" + Installed->Library);
    if (const std::string Root =
            Flags.Sysroot.empty() ? findSysroot(*Installed, Files) : "";
        !Root.empty())
      Into.push_back("--sysroot=" + Root);
    // Clang looks for the C++ headers beside the compiler, and not in a
    // sysroot.
    if (IsCXX && !Flags.OmitsCXXHeaders && !Flags.Sysroot.empty()) {
      const std::string Root = absoluteFrom(Flags.Sysroot, Directory);
      const std::vector<std::string> Folders =
          findHeaders(*Installed, Root, Files).CXX;
      if (!Folders.empty() && isUnder(Folders[0], Root) &&
          Files.exists(Folders[1]))
        for (const std::string &Folder : Folders)
          Into.push_back("-isystem" + Folder);
    }
    Into.push_back("-idirafter" + Installed->Library + "/include");
    return;
  } else {
    Found = findHeaders(
        *Installed,
        Flags.Sysroot.empty() ? "" : absoluteFrom(Flags.Sysroot, Directory),
        Files);
    Found.C.push_back(Installed->Library + "/include");
  }
  Into.emplace_back("-nostdlibinc");
  if (IsCXX && !Flags.OmitsCXXHeaders)
    for (const std::string &Folder : Found.CXX)
      Into.push_back("-isystem" + Folder);
  for (const std::string &Folder : Found.C)
    Into.push_back("-idirafter" + Folder);
}

void GCCImitation::finish(const llvm::Triple &Platform,
                          const SortedFlags &Flags, Command &Into) const {
  Into.GCCMajor = version().getMajor();
  Into.Identity = identityOfGCC(Platform, version(), IsCXX);
  if (Flags.OmitsStandardHeaders)
    return;
  addHeaders(Platform, Flags, Into.Arguments);
  Into.Arguments.push_back("-isystem" + GCCStandInFolder.str());
}

void demotePrivateHeaders(Command &Compile, llvm::vfs::FileSystem &Files) {
  std::vector<std::string> Kept;
  for (ArrayRef<std::string> Rest = Compile.Arguments; !Rest.empty();
       Rest = Rest.drop_front()) {
    StringRef Folder = Rest.front();
    const bool IsSearch = Folder.consume_front("-I") ||
                          Folder.consume_front("-isystem") ||
                          Folder.consume_front("-idirafter");
    const bool IsApart = IsSearch && Folder.empty() && Rest.size() > 1;
    const std::string Path =
        IsSearch ? absoluteFrom(IsApart ? StringRef(Rest[1]) : Folder,
                                Compile.Directory)
                 : "";
    if (!IsSearch || !isPrivateHeaderFolder(Path, Files)) {
      Kept.push_back(Rest.front());
      continue;
    }
    Rest = Rest.drop_front(IsApart);
    Compile.PrivateHeaders.push_back(Path);
  }
  for (const std::string &Folder : Compile.PrivateHeaders) {
    // A build that names them may have turned off the compiler's own.
    std::ranges::replace(Kept, "-nostdinc", "-nostdlibinc");
    Kept.push_back("-idirafter" + Folder);
  }
  Compile.Arguments = std::move(Kept);
}

} // namespace padlint
