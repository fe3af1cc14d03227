// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A compile command as a build runs it.

#ifndef PADLINT_TOOLCHAIN_JOB_H
#define PADLINT_TOOLCHAIN_JOB_H

#include "model/LLVM.h"

namespace padlint {

/// The command that compiles the interface of a module, or of a partition.
struct ModuleSource {
  std::string Name;
  std::string Directory;
  std::string File;
  std::vector<std::string> Arguments;
  /// The modules that it imports itself.
  std::vector<std::string> Needs;

  auto operator<=>(const ModuleSource &) const = default;
};

struct Job {
  std::string Directory;
  /// Absolute.
  std::string File;
  std::vector<std::string> Arguments;
  /// No build and no user gave any flag, so padlint may choose.
  bool IsBare = false;
  /// A header, to be parsed alone only if no other job includes it.
  bool IsFallback = false;
  /// No build has it, so it is of use only if it parses. Its first error ends
  /// it.
  bool IsOptional = false;
  /// It is bare, and so are the Objective-C files that make up most of the
  /// project, whose target it takes.
  bool IsAmongObjC = false;
  /// It is bare, and is the only file, so what it lacks is nowhere else.
  bool IsAlone = false;
  /// The C++20 modules that it needs, each after those that it needs itself.
  std::vector<ModuleSource> Imports = {};

  auto operator<=>(const Job &) const = default;
};

} // namespace padlint

#endif // PADLINT_TOOLCHAIN_JOB_H
