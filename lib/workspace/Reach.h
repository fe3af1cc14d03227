// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Refuses a record whose users may be out of sight, or whose files cannot be
/// written.

#ifndef PADLINT_WORKSPACE_REACH_H
#define PADLINT_WORKSPACE_REACH_H

#include "project/Jobs.h"
#include "workspace/Snapshot.h"

namespace padlint {

class Reach {
public:
  /// \p Read names the files that the jobs of \p Sources read.
  Reach(const JobList &Sources, const std::set<std::string> &Read,
        StringRef Root);

  Error check(const Record &R, ArrayRef<Edit> Edits,
              const Snapshot &Current) const;

  /// Fails if code that can use a record of \p File may be out of sight.
  Error checkUsers(const std::string &File, const Snapshot &Current) const;

private:
  bool isIgnoredByGit(StringRef File) const;

  const JobList &Sources;
  StringRef Root;
  /// Headers that files outside the jobs include, each with one such file.
  std::map<std::string, std::string> SharedHeaders;
  /// Found when they are first needed. The name of a folder ends in a slash.
  mutable std::optional<std::set<std::string, std::less<>>> Ignored;
};

} // namespace padlint

#endif // PADLINT_WORKSPACE_REACH_H
