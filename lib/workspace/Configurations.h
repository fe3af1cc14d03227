// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Brings into sight the code that the database's own configurations leave out.

#ifndef PADLINT_WORKSPACE_CONFIGURATIONS_H
#define PADLINT_WORKSPACE_CONFIGURATIONS_H

#include "project/IncludeIndex.h"
#include "workspace/Proof.h"
#include "workspace/Snapshot.h"

namespace padlint {

using SiteSet = std::set<SiteId>;

/// Text that names a record is parsed, with other flags if it must be, so that
/// it is mended and judged like any other. What does not parse is an
/// assumption.
class Configurations {
public:
  /// Without \p SeeksOmittedFiles, only the files that are parsed count.
  Configurations(const JobList &Sources, const Settings &Config,
                 Analyser &Project, bool SeeksOmittedFiles);

  /// Looks for files that can see one of \p Wanted, and that were not parsed.
  void findOmittedFiles(const Snapshot &Current, const SiteSet &Wanted);
  /// Tries a job for each piece of text that names one of \p Wanted. Returns
  /// whether the project gained any.
  Expected<bool> widen(const Snapshot &Current, const SiteSet &Wanted);
  /// Tells that more text was left than the limit on jobs allows, if it was.
  std::optional<std::string> describeLimit() const;

  /// Gives \p Current the names in assembly files, and returns its verdicts.
  Verdicts review(Snapshot &Current, bool HasMain);

  /// \p File, and the files that may include it in any configuration.
  const std::set<std::string> &usersOf(const std::string &File);

  /// The index of the text that no parse of \p Current has read.
  UnparsedText &textOf(const Snapshot &Current);
  /// An omitted file that defines a constant or an enumeration \p Name, or
  /// nothing.
  StringRef findOmittedConstant(StringRef Name) const {
    return OmittedConstants.lookup(Name);
  }

  /// The omitted files, as they were read.
  ArrayRef<Probe> inputs() const { return Inputs; }

private:
  const IncludeIndex &includes();
  void outlineOmittedFiles(const llvm::StringSet<> &Tags);
  const Job *readerOf(StringRef File);
  bool sees(StringRef File, StringRef Home);
  std::optional<UnparsedPlace> findSharer(const OrderedList &List,
                                          UnparsedText &Text);
  std::vector<UnparsedUse> search(const Snapshot &Current);
  std::vector<Job> proposeJobs(const std::set<UnparsedPlace> &Places,
                               const UnparsedText &Text);
  size_t mostJobs() const;

  const JobList &Sources;
  const Settings &Config;
  Analyser &Project;
  bool SeeksOmittedFiles;
  std::set<std::string> AssemblyWords;
  std::optional<IncludeIndex> Includes;
  /// The index has only the files that were parsed, so nothing is proven.
  bool IsTooLarge = false;
  /// All that a source file includes. A kernel has too many files for each to
  /// keep a set of names.
  struct Inclusions {
    /// In any configuration, by the numbers of the index.
    llvm::BitVector Listed;
    /// What its parse has read, if it was parsed.
    std::set<std::string> Read;
  };
  llvm::StringMap<Inclusions> Included;
  /// The first job that reads each file. Empty until it is needed.
  llvm::StringMap<const Job *> Readers;
  std::map<std::string, std::set<std::string>> Users;
  /// Also those in other languages.
  std::vector<std::string> Omitted;
  /// Those of them that may see any record.
  std::set<std::string, std::less<>> Unbounded;
  // Of all the files that were not parsed.
  llvm::StringSet<> OmittedFunctions;
  llvm::StringMap<StringRef> OmittedConstants;
  /// By the last part of its path.
  llvm::StringMap<std::string> Namesakes;
  std::vector<Probe> Inputs;
  std::set<Job> Tried;
  /// All the flags that have been tried on each job.
  std::map<Job, std::set<std::string>> Switched;
  unsigned Rounds = 0;
};

} // namespace padlint

#endif // PADLINT_WORKSPACE_CONFIGURATIONS_H
