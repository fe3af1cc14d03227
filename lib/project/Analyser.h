// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Parses a whole project, and parses again only what has changed.

#ifndef PADLINT_PROJECT_ANALYSER_H
#define PADLINT_PROJECT_ANALYSER_H

#include "config/Settings.h"
#include "config/Vendored.h"
#include "model/SourceNotes.h"
#include "parse/ParseOptions.h"
#include "project/CommandDigest.h"
#include "project/Jobs.h"
#include "project/ResultStore.h"
#include "project/Workers.h"
#include <chrono>

namespace padlint {

struct AnalysisOptions {
  WorkerLimits Limits;
  bool Deep = false;
  PassSet Passes;
  /// Empty for no cache on disk.
  std::string CacheFolder;
  /// Tells this build of padlint from others.
  std::string CacheTag;
  std::function<void(size_t Done, size_t Total)> Progress;
};

/// A job that ended in errors.
struct FailedJob {
  std::string File;
  /// Nothing if it did not get far enough to tell.
  std::optional<std::set<std::string>> FilesRead;
};

class Analyser {
public:
  Analyser(const JobList &Sources, const Settings &Config,
           AnalysisOptions Options);
  Analyser(const Analyser &) = delete;
  Analyser &operator=(const Analyser &) = delete;
  ~Analyser() { saveCache(); }

  /// The program as it is on disk, but for \p Edited. It does not depend on the
  /// number of workers or on what was cached.
  Expected<Program> run(const Overlay &Edited = {});

  /// Parses \p More, and takes in those that have no errors. Returns how many.
  Expected<size_t> adopt(ArrayRef<Job> More, const Overlay &Edited);

  /// From now on, the project is \p Jobs. The results of the others are kept,
  /// in case they come back.
  void setJobs(ArrayRef<Job> Jobs);

  // Of the last run. Files are named as in a Location.
  std::set<std::string> filesReadBy(ArrayRef<Job> Some) const;
  std::set<std::string> filesRead() const { return Store.filesRead(keys()); }
  /// The first job that reads each file, until the jobs change.
  llvm::StringMap<const Job *> findReaders() const;
  /// The contents that were read, by absolute path.
  std::vector<Probe> inputs() const { return Store.contentsRead(keys()); }
  std::vector<FailedJob> failures() const;
  size_t parsedCount() const { return ParsedCount; }

private:
  struct Task {
    Job Compile;
    JobKey Key;
    /// This is never stored: the next run may have more room.
    std::optional<Reason> Crash = {};
  };

  void loadCache(uint64_t Identity);
  JobKey keyOf(const Job &J) const;
  Task makeTask(const Job &J) const;
  Error parse(ArrayRef<Task *> Stale, const Overlay &Edited);
  Error update(ArrayRef<Task *> Wanted, const Overlay &Edited);
  Error updateAll(const Overlay &Edited);
  void saveCache();
  void saveCacheIfDue();
  std::vector<JobKey> keys() const;

  const Settings &Config;
  AnalysisOptions Options;
  mutable CommandDigests Digests;
  ResultStore Store;
  /// Empty for no cache on disk.
  std::string CachePath;
  /// Why the last save failed, if it did.
  std::string CacheTrouble;
  std::chrono::steady_clock::time_point NextSave;
  std::vector<Task> Tasks;
  size_t ParsedCount = 0;
};

/// readSourceNotes, from the files on disk but for \p Edited.
SourceNotes readProjectNotes(const Program &Source, const Settings &Config,
                             VendorFinder &Vendors, const Overlay &Edited = {});

} // namespace padlint

#endif // PADLINT_PROJECT_ANALYSER_H
