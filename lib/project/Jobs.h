// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// From what the user names to the files that must be parsed.

#ifndef PADLINT_PROJECT_JOBS_H
#define PADLINT_PROJECT_JOBS_H

#include "config/Settings.h"
#include "facts/Program.h"
#include "project/Database.h"
#include "xcode/Project.h"

namespace padlint {

struct Inputs {
  /// Absolute. Relative paths start here.
  std::string WorkingFolder;
  /// From -p, or empty.
  std::string DatabasePath;
  std::vector<std::string> Paths;
  /// What follows `--`.
  std::optional<std::vector<std::string>> Flags;
  /// The paths are of an editor's buffers, which need not be on disk.
  bool AreUnsaved = false;
  XcodeChoice Xcode = {};
};

struct JobList {
  /// Sorted, without repeats.
  std::vector<Job> Jobs;
  /// The inputs that do not exist.
  std::set<Problem> Problems;
  /// The database that was read, if one was.
  std::string DatabasePath;
  /// With the whole database: its folder, if the build is out of tree, so that
  /// what is there is generated.
  std::string BuildFolder;
  /// The deepest folder that holds most of the project's sources.
  std::string SourceFolder = {};
  /// The database's assembly files, which are never parsed.
  std::vector<std::string> Assembly = {};
  /// Tells this project from others, whichever of its files are named.
  uint64_t Identity = 0;
  /// The jobs are all of a database.
  bool IsWholeDatabase = false;
  /// What was assumed in reading the database.
  std::vector<std::string> Notices = {};
};

/// With \p WholeDatabase, every entry of the database is taken as well.
Expected<JobList> findJobs(const Inputs &Given, const Settings &Config,
                           bool WholeDatabase = false);

} // namespace padlint

#endif // PADLINT_PROJECT_JOBS_H
