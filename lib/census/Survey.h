// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// From a program, a profile and given counts to a census.

#ifndef PADLINT_CENSUS_SURVEY_H
#define PADLINT_CENSUS_SURVEY_H

#include "census/ColdFields.h"
#include "census/Repricing.h"
#include "census/Tallies.h"
#include "config/Settings.h"

namespace padlint {

/// What is known of a program's objects besides its source.
struct Measurements {
  std::optional<Profile> Run;
  /// By the name of a record, or by `FILE:NAME`. They replace the profile's.
  std::map<std::string, uint64_t> Counts;
};

class Survey {
public:
  /// \p Source must have had the pass for storage. \p Plans are its findings'.
  static Expected<std::unique_ptr<Survey>>
  take(const Program &Source, const std::map<SiteId, Reordering> &Plans,
       const Settings &Config, const Measurements &Measured);

  /// Adds the census, with its errors and notices, to \p Results.
  void report(Report &Results) const;

  /// What the orders of \p Sites save together.
  Saving savingOf(const std::set<SiteId> &Sites) const;

  /// What it saves if a record becomes \p Changed.
  Saving savingOf(const Record &Changed) const;
  std::vector<ColdField> findColdFields();
  /// The objects of the definition \p Site, on the heap and static.
  uint64_t countAt(SiteId Site) const;
  /// Whether a pool has been asked for the record \p Name.
  bool isPooled(StringRef Name) const;

private:
  Survey(const Program &Source, const std::map<SiteId, Reordering> &Plans,
         const Settings &Config, const Target &Platform);

  bool isOfTarget(uint64_t TargetId) const {
    return Source.Targets.at(TargetId).Triple == Result.Triple;
  }
  std::vector<RecordId> findRecords();
  auto rowsAt(SiteId Site) const {
    return llvm::make_second_range(llvm::make_range(
        Rows.lower_bound({Site, ""}), Rows.lower_bound({Site + 1, ""})));
  }
  Error addProfile(const Profile &Run);
  Error addCount(StringRef Name, uint64_t Count);
  void addPeak(const Measurements &Measured);
  void addStatics();
  void tally();
  void rank();

  const Program &Source;
  const std::map<SiteId, Reordering> &Plans;
  const Settings &Config;
  Heap Pool;
  Sizer Sizes;
  Anatomy Parts;
  Repricer Prices;
  std::vector<Holding> Holdings;
  std::map<TallyKey, Row> Rows;
  Census Result;
  std::vector<Problem> Problems;
};

} // namespace padlint

#endif // PADLINT_CENSUS_SURVEY_H
