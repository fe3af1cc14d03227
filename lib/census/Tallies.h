// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Sums holdings by record.

#ifndef PADLINT_CENSUS_TALLIES_H
#define PADLINT_CENSUS_TALLIES_H

#include "census/Repricing.h"
#include "model/Report.h"

namespace padlint {

struct Row {
  Tally Sums;
  /// Those that have this record somewhere in them.
  std::vector<const Holding *> Holdings;
};

class Tallies {
public:
  Tallies(const Program &Source, Anatomy &Parts, Sizer &Sizes, const Heap &Pool)
      : Source(Source), Parts(Parts), Sizes(Sizes), Pool(Pool) {}

  /// Notes that the source has objects of \p Ty in \p Where.
  void addStorage(const Type &Ty, Storage Where);

  /// Notes that the records within \p Id are members.
  void addMembersOf(RecordId Id);

  /// \p Held must outlive the rows.
  void add(const Holding &Held);

  std::map<TallyKey, Row> takeRows();

  /// The blocks that hold none of the reported records, the largest first.
  std::vector<OtherType> takeOthers();

private:
  Row &rowOf(RecordId Id);
  void addObjects(RecordId Id, uint64_t Count, const Holding &Held);
  void addOther(const Holding &Held);
  uint64_t paddingOf(RecordId Id);

  const Program &Source;
  Anatomy &Parts;
  Sizer &Sizes;
  const Heap &Pool;
  std::map<TallyKey, Row> Rows;
  /// By record, whether they are static, place and holder.
  std::map<std::tuple<Row *, bool, Location, StringRef>, uint64_t> Origins;
  std::map<std::tuple<StringRef, Location, StringRef>, OtherType> Others;
  llvm::DenseMap<RecordId, uint64_t> PaddingBits;
};

} // namespace padlint

#endif // PADLINT_CENSUS_TALLIES_H
