// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What the files around a GCC say about it, without running it.

#ifndef PADLINT_TOOLCHAIN_GCC_INSTALLATION_H
#define PADLINT_TOOLCHAIN_GCC_INSTALLATION_H

#include "toolchain/Compiler.h"
#include "llvm/Support/VersionTuple.h"

namespace padlint {

struct GCCInstallation {
  llvm::VersionTuple Version;
  /// As GCC spells it in its folders.
  std::string Triple;
  /// The folder above `bin`.
  std::string Prefix;
  /// PREFIX/lib/gcc/TRIPLE/VERSION.
  std::string Library;

  /// The folders that have the tools and libraries of the target, if they
  /// exist.
  std::vector<std::string> targetFolders() const {
    return {Prefix + "/" + Triple, Prefix + "/lib/" + Triple};
  }
};

std::optional<GCCInstallation> findInstallation(const Compiler &Driver,
                                                llvm::vfs::FileSystem &Files);

/// The root of the C library that came with a compiler for Linux, if one did.
std::string findSysroot(const GCCInstallation &Installed,
                        llvm::vfs::FileSystem &Files);

struct LibraryHeaders {
  std::vector<std::string> CXX;
  std::vector<std::string> C;
};

/// For a target whose headers Clang's driver does not know where to find. \p
/// Sysroot may be empty.
LibraryHeaders findHeaders(const GCCInstallation &Installed, StringRef Sysroot,
                           llvm::vfs::FileSystem &Files);

/// Whether \p Folder is where some GCC keeps its own <stddef.h> and intrinsics.
bool isPrivateHeaderFolder(StringRef Folder, llvm::vfs::FileSystem &Files);

} // namespace padlint

#endif // PADLINT_TOOLCHAIN_GCC_INSTALLATION_H
