// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reads compile commands, in whichever form a build leaves them.

#ifndef PADLINT_PROJECT_DATABASE_H
#define PADLINT_PROJECT_DATABASE_H

#include "model/LLVM.h"
#include "toolchain/Job.h"

namespace padlint {

struct Database {
  /// The file or folder that was read.
  std::string Path;
  std::vector<Job> Jobs;
  /// From compile_flags.txt: the flags of every file.
  std::optional<std::vector<std::string>> Flags;
};

/// Reads compile_commands.json or compile_flags.txt, at \p Path or in it, or a
/// folder of the fragments that -gen-cdb-fragment-path writes.
Expected<Database> readDatabase(StringRef Path);

/// The database in \p Folder, in its `build` folder, or likewise in a parent.
std::optional<std::string> findDatabase(StringRef Folder);

/// Makes up commands for \p Files from those of the most similar files.
std::vector<Job> inferJobs(const Database &Known, ArrayRef<std::string> Files);

} // namespace padlint

#endif // PADLINT_PROJECT_DATABASE_H
