// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What happened to records between two reports.

#ifndef PADLINT_REPORT_CHANGES_H
#define PADLINT_REPORT_CHANGES_H

#include "model/Report.h"

namespace padlint {

struct SizeChange {
  uint64_t Old = 0;
  uint64_t New = 0;

  bool changed() const { return Old != New; }

  void map(auto &IO) {
    IO("old", Old);
    IO("new", New);
  }
};

struct Change {
  std::string Name;
  /// In the new report.
  Location Where;
  std::string Triple;
  std::string Allocator;
  SizeChange Size;
  SizeChange Bucket16;
  SizeChange Footprint;
  /// What happened to the fields, such as "added 'x' (4 bytes)".
  std::vector<std::string> Causes;

  bool grew() const { return Size.New > Size.Old; }

  void map(auto &IO) {
    IO("name", Name);
    Where.map(IO);
    IO("target", Triple);
    IO("size", Size);
    IO("bucket16", Bucket16);
    IO("allocator", Allocator);
    IO("footprint", Footprint);
    IO("causes", Causes);
  }
};

/// What happened to the objects of one record.
struct TallyChange {
  std::string Name;
  Location Where;
  SizeChange Count;
  SizeChange Footprint;

  void map(auto &IO) {
    IO("record", Name);
    Where.map(IO);
    IO("count", Count);
    IO("footprint", Footprint);
  }
};

struct CensusChanges {
  SizeChange PeakBytes;
  /// Of the peak and the static variables' RAM together.
  SizeChange Footprint;
  /// The largest growth first.
  std::vector<TallyChange> Records;

  /// Two runs of one program seldom have just the same peak.
  bool grew() const {
    return Footprint.New > Footprint.Old + (Footprint.Old / 100);
  }

  void map(auto &IO) {
    IO("peak_bytes", PeakBytes);
    IO("footprint", Footprint);
    IO("records", Records);
  }
};

struct Changes {
  /// The largest growth first.
  std::vector<Change> Resized;
  /// The names of records that only one report has.
  std::vector<std::string> Added;
  std::vector<std::string> Removed;
  /// If both reports have a census.
  std::optional<CensusChanges> Counted;

  bool grew() const {
    return llvm::any_of(Resized, std::mem_fn(&Change::grew)) ||
           (Counted && Counted->grew());
  }

  void map(auto &IO) {
    IO("changes", Resized);
    IO("added", Added);
    IO("removed", Removed);
    IO.sparse("census", Counted);
  }
};

/// Pairs records by name and target, and by file where that is ambiguous.
Changes findChanges(const Report &Old, const Report &New);

} // namespace padlint

#endif // PADLINT_REPORT_CHANGES_H
