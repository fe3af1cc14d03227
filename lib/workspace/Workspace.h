// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A whole project in memory, with the verdict on each of its records.

#ifndef PADLINT_WORKSPACE_WORKSPACE_H
#define PADLINT_WORKSPACE_WORKSPACE_H

#include "advice/Adviser.h"
#include "rewrite/Edits.h"
#include "workspace/Configurations.h"
#include "workspace/Reach.h"

namespace padlint {

struct FixRequest {
  /// If set, only the records that these jobs see are reordered.
  std::optional<std::vector<Job>> Scope;
  /// Unsaved text, which the changes then start from.
  Overlay Buffers;
  /// If set, only the records that it accepts are fixed.
  std::function<bool(const RecordKey &)> Wants;
  /// Whether to search the project for files that the database omits.
  bool SeeksOmittedFiles = true;
  /// Whether advice is wanted or, for a fix, its steps that narrow fields.
  bool Narrows = false;
};

/// The edits that fix one record. They go in or out together.
struct Candidate {
  const Finding *Subject = nullptr;
  std::vector<Edit> Edits;
};

std::map<std::string, std::vector<Edit>> editsByFile(ArrayRef<Candidate> Batch);

class Workspace {
public:
  /// \p Project must run the pass for uses, and for advice that for values.
  /// What it has parsed already is not parsed again.
  Workspace(Analyser &Project, const JobList &Sources, const Settings &Config,
            const FixRequest &Request);

  /// Parses the project, and then as much as it can of the code that the
  /// database's configurations leave out and that names a wanted record.
  Error open();

  const Snapshot &current() const { return *Current; }
  Expected<std::unique_ptr<Snapshot>> tryEdits(ArrayRef<Candidate> Batch);
  void moveTo(std::unique_ptr<Snapshot> Next);
  /// Goes back to the project as it was opened.
  void rewind();

  bool isWanted(const RecordKey &Key) const;
  bool isWanted(const Finding &F) const {
    return F.Broken == Rule::Padding && isWanted(keyOf(F));
  }
  /// Whether it has a finding in the database's own configurations.
  bool isReported(const RecordKey &Key) const { return Reported.contains(Key); }

  /// For the wanted records, as the project is now.
  std::vector<RecordAdvice> advise(const AdviceRequest *Wanted = nullptr);
  /// What `fix` would make of the order that `check` gives each wanted record.
  std::map<SiteId, FixProspect> findProspects() const;

  const Settings &settings() const { return Config; }
  const FixRequest &request() const { return Request; }
  VendorFinder &vendors() { return Vendors; }
  Configurations &configurations() { return Others; }
  bool hasMain() const { return HasMain; }
  const Reach &reach() const { return *Limits; }
  /// The errors and notices of the first parse.
  const Report &trouble() const { return Trouble; }
  /// Every file that was read, as it was then.
  const std::vector<Probe> &inputs() const { return Inputs; }

private:
  Expected<std::unique_ptr<Snapshot>> takeSnapshot(Overlay Text);
  SiteSet findWantedSites() const;
  Error survey();

  Analyser &Project;
  const JobList &Sources;
  const Settings &Config;
  const FixRequest &Request;
  VendorFinder Vendors;
  Configurations Others;
  std::optional<Reach> Limits;
  // Of the database's own configurations.
  /// The records of the files in scope, and those that have a finding.
  std::set<RecordKey> InScope;
  std::set<RecordKey> Reported;
  std::set<std::string> OwnVariables;
  bool HasMain = false;
  /// Those that would get advice if their uses allowed any.
  SiteSet Narrowable;
  std::unique_ptr<Snapshot> Current;
  /// Null while it is the current one.
  std::unique_ptr<Snapshot> First;
  /// The first text of each file that has had edits.
  Overlay Originals;
  Report Trouble;
  std::vector<Probe> Inputs;
};

} // namespace padlint

#endif // PADLINT_WORKSPACE_WORKSPACE_H
