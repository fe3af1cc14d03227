// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A whole project in memory, with all that its uses need from its layouts.

#ifndef PADLINT_FIX_WORKSPACE_H
#define PADLINT_FIX_WORKSPACE_H

#include "advice/Adviser.h"
#include "fix/Blame.h"
#include "fix/Reach.h"
#include "fix/unseen/Configurations.h"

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
  /// Whether advice is wanted or, for a fix, its proven steps.
  bool Narrows = false;
};

std::map<std::string, std::vector<Edit>> editsByFile(ArrayRef<Candidate> Batch);

class Workspace {
public:
  Workspace(const JobList &Sources, const Settings &Config,
            const AnalysisOptions &Analysis, const FixRequest &Request);

  /// Parses the project, and then as much as it can of the code that the
  /// database's configurations leave out and that may touch a record.
  Error open();

  const Snapshot &current() const { return *Current; }
  Expected<std::unique_ptr<Snapshot>> tryEdits(ArrayRef<Candidate> Batch);
  void moveTo(std::unique_ptr<Snapshot> Next);

  bool isWanted(const RecordKey &Key) const;
  bool isWanted(const Finding &F) const {
    return F.Broken == Rule::Padding && isWanted(keyOf(F));
  }
  /// Whether it has a finding in the database's own configurations.
  bool isReported(const RecordKey &Key) const { return Reported.contains(Key); }
  /// For the wanted records, as the project is now.
  std::vector<Counsel> advise(ArrayRef<ColdField> Cold = {});

  const Settings &settings() const { return Config; }
  const FixRequest &request() const { return Request; }
  VendorFinder &vendors() { return Vendors; }
  const Reach &reach() const { return *Limits; }
  /// The errors and notices of the first parse.
  const Report &trouble() const { return Trouble; }
  /// Every file that was read, as it was then.
  const std::vector<Probe> &inputs() const { return Inputs; }

private:
  Expected<std::unique_ptr<Snapshot>> takeSnapshot(Overlay Text);
  std::set<SiteId> findWantedSites() const;
  Error survey();
  Error deepenSelectively();
  Error explore();
  bool isLimited() const;

  const JobList &Sources;
  Analyser Project;
  const Settings &Config;
  const FixRequest &Request;
  VendorFinder Vendors;
  Configurations Others;
  /// Only a few records are asked for, and only their orders.
  bool IsSelective;
  std::optional<Reach> Limits;
  /// The records that the files in scope have in the database's own
  /// configurations.
  std::set<RecordKey> InScope;
  /// Likewise, those that have a finding, and the variables and functions that
  /// are used.
  std::set<RecordKey> Reported;
  std::set<std::string> OwnVariables;
  llvm::DenseSet<SymbolKey> OwnCallees;
  /// Those that would get advice if their uses allowed any.
  std::set<SiteId> Narrowable;
  std::unique_ptr<Snapshot> Current;
  Report Trouble;
  std::vector<Probe> Inputs;
};

} // namespace padlint

#endif // PADLINT_FIX_WORKSPACE_H
