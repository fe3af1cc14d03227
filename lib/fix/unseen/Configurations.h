// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Brings into sight the code that the database's own configurations leave out.

#ifndef PADLINT_FIX_UNSEEN_CONFIGURATIONS_H
#define PADLINT_FIX_UNSEEN_CONFIGURATIONS_H

#include "fix/Snapshot.h"
#include "fix/unseen/Suspicions.h"
#include "project/IncludeIndex.h"
#include "project/Jobs.h"

namespace padlint {

/// Text that may touch a record is parsed, with other flags if it must be, so
/// that it is mended and followed like any other. What does not parse stays
/// suspect.
class Configurations {
public:
  Configurations(const JobList &Sources, const Settings &Config,
                 Analyser &Project);

  /// Forgets what was found and tried.
  void restart() {
    Omitted.clear();
    Tried.clear();
    Rounds = 0;
  }
  /// Looks for files that can see one of \p Wanted, and are not among \p Read.
  void findOmittedFiles(const Snapshot &Current,
                        const std::set<std::string> &Read,
                        const SiteSet &Wanted);

  /// Tries a job for each piece of text that makes one of \p Wanted suspect.
  /// Returns whether the project gained any.
  Expected<bool> widen(const Snapshot &Current, const SiteSet &Wanted);

  /// Gives \p Current the names in assembly files, and returns the facts that
  /// follow from the text that is still out of sight.
  std::set<OrderFact> review(Snapshot &Current) const;

  const IncludeIndex &includes() {
    return Includes ? *Includes : Includes.emplace(Sources, Config.Root);
  }

  /// Sorted.
  ArrayRef<std::string> omittedFiles() const { return Omitted; }
  /// Those, as they were read.
  ArrayRef<Probe> inputs() const { return Inputs; }

private:
  std::vector<Suspicion> search(const Snapshot &Current,
                                SourceFiles &Files) const;
  std::vector<Job> proposeJobs(const Snapshot &Current,
                               ArrayRef<Suspicion> Suspicions,
                               SourceFiles &Files) const;

  const JobList &Sources;
  const Settings &Config;
  Analyser &Project;
  KnownFunctions Known;
  std::set<std::string> AssemblyWords;
  std::optional<IncludeIndex> Includes;
  std::vector<std::string> Omitted;
  std::vector<Probe> Inputs;
  std::set<Job> Tried;
  unsigned Rounds = 0;
};

} // namespace padlint

#endif // PADLINT_FIX_UNSEEN_CONFIGURATIONS_H
