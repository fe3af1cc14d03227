// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "toolchain/gcc/Installation.h"
#include "model/Location.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

namespace padlint {

namespace path = llvm::sys::path;

static std::vector<std::string> listFolder(const Twine &Folder,
                                           llvm::vfs::FileSystem &Files) {
  std::vector<std::string> Paths;
  std::error_code Failure;
  if (!Files.exists(Folder))
    return Paths;
  for (llvm::vfs::directory_iterator It = Files.dir_begin(Folder, Failure), End;
       It != End; It.increment(Failure))
    Paths.push_back(It->path().str());
  llvm::sort(Paths);
  return Paths;
}

/// A compiler without a triple in its name is for the host.
static bool servesTarget(StringRef Folder, const Compiler &Driver) {
  if (!Driver.Triple.empty())
    return path::filename(Folder) == Driver.Triple;
  const llvm::Triple Host(llvm::sys::getProcessTriple());
  const llvm::Triple Named(llvm::Triple::normalize(path::filename(Folder)));
  return Named.getArch() == Host.getArch() && Named.getOS() == Host.getOS();
}

std::optional<GCCInstallation> findInstallation(const Compiler &Driver,
                                                llvm::vfs::FileSystem &Files) {
  if (Driver.Path.empty())
    return std::nullopt;
  const std::string Prefix =
      path::parent_path(path::parent_path(Driver.Path)).str();
  std::vector<GCCInstallation> Found;
  // Yocto has its compilers in bin/TRIPLE, and their files in lib/TRIPLE.
  for (const std::string &Parent :
       std::vector<std::string>{"/lib/gcc", "/lib/gcc-cross", "/lib64/gcc",
                                "/../lib/" + Driver.Triple + "/gcc"})
    for (const std::string &Folder : listFolder(Prefix + Parent, Files))
      for (const std::string &Library : servesTarget(Folder, Driver)
                                            ? listFolder(Folder, Files)
                                            : std::vector<std::string>())
        if (llvm::VersionTuple Version;
            !Version.tryParse(path::filename(Library).split('-').first))
          Found.push_back(
              {Version, path::filename(Folder).str(), Prefix, Library});

  // The name's suffix tells versions apart, or Debian's two kinds of MinGW.
  const auto Best =
      std::ranges::max_element(Found, {}, [&](const GCCInstallation &Each) {
        return std::pair(std::to_string(Each.Version.getMajor()) ==
                                 Driver.Suffix ||
                             StringRef(Each.Library).ends_with(Driver.Suffix),
                         Each.Version);
      });
  return Best == Found.end() ? std::nullopt : std::optional(*Best);
}

/// Arm's toolchains use the first name, and Buildroot and crosstool-NG the
/// second.
std::string findSysroot(const GCCInstallation &Installed,
                        llvm::vfs::FileSystem &Files) {
  for (const StringRef Name : {"/libc", "/sysroot", "/sys-root"})
    if (const std::string Root = Installed.targetFolders().front() + Name.str();
        Files.exists(Root + "/usr/include"))
      return Root;
  return {};
}

LibraryHeaders findHeaders(const GCCInstallation &Installed, StringRef Sysroot,
                           llvm::vfs::FileSystem &Files) {
  std::vector<std::string> Roots = Installed.targetFolders();
  if (!Sysroot.empty())
    Roots.insert(Roots.begin(), {Sysroot.str(), Sysroot.str() + "/usr"});
  // Fedora's MinGW, and a native one, have these.
  Roots.push_back(Installed.targetFolders().front() + "/sys-root/mingw");
  if (Files.exists(Installed.Prefix + "/include/_mingw.h"))
    Roots.push_back(Installed.Prefix);

  LibraryHeaders Result;
  std::vector<std::string> Libraries;
  for (const std::string &Root : Roots) {
    if (Result.C.empty() && Files.exists(Root + "/include"))
      Result.C.push_back(Root + "/include");
    Libraries.push_back(Root + "/include/c++/" +
                        path::filename(Installed.Library).str());
  }
  Libraries.push_back(Installed.Library + "/include/c++");
  const auto Library = llvm::find_if(
      Libraries, [&](StringRef Folder) { return Files.exists(Folder); });
  if (Library != Libraries.end())
    Result.CXX = {*Library, *Library + "/" + Installed.Triple,
                  *Library + "/backward"};
  return Result;
}

bool isPrivateHeaderFolder(StringRef Folder, llvm::vfs::FileSystem &Files) {
  return path::filename(Folder) == "include" &&
         Files.exists(Folder + "/stdint-gcc.h");
}

} // namespace padlint
