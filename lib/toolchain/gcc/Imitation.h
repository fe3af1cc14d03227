// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Has Clang see a file as the GCC of its command would.

#ifndef PADLINT_TOOLCHAIN_GCC_IMITATION_H
#define PADLINT_TOOLCHAIN_GCC_IMITATION_H

#include "toolchain/Commands.h"
#include "toolchain/Flags.h"
#include "toolchain/gcc/Installation.h"
#include "toolchain/gcc/Query.h"
#include "llvm/TargetParser/Triple.h"

namespace padlint {

class GCCImitation {
public:
  /// \p Answers are the compiler's own, if it was asked.
  GCCImitation(const Compiler &Driver, std::optional<DriverAnswers> Answers,
               StringRef Directory, bool IsCXX, llvm::vfs::FileSystem &Files);

  /// Adds to \p Words what their specs files give. Returns the files that were
  /// not found.
  std::vector<std::string> expandSpecs(const SortedFlags &Flags,
                                       std::vector<std::string> &Words) const;

  /// The flags that must precede the command's own.
  std::vector<std::string> defaults(const llvm::Triple &Platform,
                                    const SortedFlags &Flags) const;

  /// Adds the headers and the identity to \p Into, after the command's own
  /// flags.
  void finish(const llvm::Triple &Platform, const SortedFlags &Flags,
              Command &Into) const;

  /// Whether the version is more than a guess.
  bool isKnown() const { return Installed || Answers; }
  llvm::VersionTuple version() const;

private:
  void addHeaders(const llvm::Triple &Platform, const SortedFlags &Flags,
                  std::vector<std::string> &Into) const;

  const Compiler &Driver;
  std::optional<DriverAnswers> Answers;
  std::optional<GCCInstallation> Installed;
  StringRef Directory;
  bool IsCXX;
  llvm::vfs::FileSystem &Files;
};

/// Moves GCC's private headers, where \p Compile names them, behind Clang's.
void demotePrivateHeaders(Command &Compile, llvm::vfs::FileSystem &Files);

} // namespace padlint

#endif // PADLINT_TOOLCHAIN_GCC_IMITATION_H
