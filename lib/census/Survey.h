// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// From a program, a profile and given counts to a census.

#ifndef PADLINT_CENSUS_SURVEY_H
#define PADLINT_CENSUS_SURVEY_H

#include "advice/Adviser.h"
#include "census/ColdFields.h"
#include "census/Tallies.h"

namespace padlint {

/// What is known of a program's objects besides its source.
struct Measurements {
  std::optional<Profile> Run;
  /// By the name of a record, or by `FILE:NAME`. They replace the profile's.
  std::map<std::string, uint64_t> Counts;
};

/// Negative for growth.
struct Saving {
  int64_t OnHeap = 0;
  int64_t Static = 0;

  int64_t total() const { return OnHeap + Static; }
  /// For a change that is meant to save.
  uint64_t bytes() const { return std::max<int64_t>(total(), 0); }
};

class Survey {
public:
  /// \p Source must have had the pass for storage. \p Orders are its findings'.
  static Expected<std::unique_ptr<Survey>>
  take(const Program &Source, const std::map<SiteId, Reordering> &Orders,
       const Settings &Config, const Measurements &Measured);

  /// Adds the census, with its errors and notices, to \p Results.
  void report(Report &Results) const;

  const Program &source() const { return Source; }
  const std::map<SiteId, Reordering> &orders() const { return Orders; }
  const Settings &settings() const { return Config; }
  const Target &target() const { return Platform; }
  Sizer &sizes() { return Sizes; }
  ArrayRef<Holding> holdings() const { return Holdings; }
  uint64_t peakFootprint() const { return Result.PeakFootprint; }
  uint64_t footprintOf(const Holding &Held) const;

  /// Whether \p Id is a record of this program, on the target of the census.
  bool has(RecordId Id) const;
  /// Whether the options and settings leave \p R in the report.
  bool isSelected(const Record &R) const;
  std::vector<RecordId> selectedRecords();
  /// The objects of a layout, or of all those of a definition, wherever they
  /// are.
  uint64_t countOf(RecordId Id) const;
  uint64_t countAt(SiteId Site) const;
  /// Whether a pool has been asked for the record \p Name.
  bool isPooled(StringRef Name) const;
  /// Whether the source has objects of \p Id, and none in a block of its own.
  bool isNeverOnHeap(RecordId Id) const;
  std::vector<ColdField> findColdFields();

  /// The orders of those of \p Sites that have one.
  Scenario withOrders(const std::set<SiteId> &Sites) const;
  /// \p Result is one of the two outcomes of \p Given.
  Scenario withAdvice(const RecordAdvice &Given, const Prototype &Result) const;
  std::vector<const Holding *> touchedBy(const Scenario &Changes) const;
  /// What \p Changes take off each of \p Touched.
  std::vector<int64_t> savingsOn(ArrayRef<const Holding *> Touched,
                                 const Scenario &Changes) const;
  Saving savingOf(const Scenario &Changes) const;

private:
  Survey(const Program &Source, const std::map<SiteId, Reordering> &Orders,
         const Settings &Config, const Target &Platform);

  bool isOfTarget(uint64_t TargetId) const {
    return Source.Targets.at(TargetId).platform() == Platform.platform();
  }
  std::vector<RecordId> findRecords();
  const Row *rowOf(RecordId Id) const;
  Holding objectsOf(RecordId Id, uint64_t Count);
  void addClasses(ArrayRef<Profile::ClassCount> Classes);
  Error addProfile(const Profile &Run);
  Error addCount(StringRef Name, uint64_t Count);
  void addStatics();
  void describePeak();
  void tally();
  void rank();

  const Program &Source;
  const std::map<SiteId, Reordering> &Orders;
  const Settings &Config;
  const Target &Platform;
  Heap Pool;
  mutable Sizer Sizes;
  Anatomy Parts;
  Repricer Prices;

  std::vector<Holding> Holdings;
  std::map<TallyKey, Row> Rows;
  Census Result;
  std::vector<Problem> Problems;
};

} // namespace padlint

#endif // PADLINT_CENSUS_SURVEY_H
