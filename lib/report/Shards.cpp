// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "report/Shards.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

Error ShardMerger::add(StoredReport Stored) {
  if (!Stored.Shard)
    return createStringError(
        "not the report of a shard; write it with --shard=I/N --format=json");
  ShardData &Part = *Stored.Shard;
  if (!Part.Index || Part.Index > Part.Count || !Part.Source.isConsistent())
    return createStringError("the shard's data is damaged");
  if (!Seen.empty() &&
      (Part.Count != Whole.Count || Part.Project != Whole.Project))
    return createStringError("this shard is from another run: its files, "
                             "targets or number of shards differ");
  if (!Seen.insert(Part.Index).second)
    return createStringError(
        formatv("shard {0}/{1} is given twice", Part.Index, Part.Count).str());

  Whole.Count = Part.Count;
  Whole.Project = Part.Project;
  Whole.IsOfWholeDatabase = Part.IsOfWholeDatabase;
  Whole.Source.merge(std::move(Part.Source));
  // Each shard quotes only the lines of its own records.
  for (auto &[File, Notes] : Part.Notes)
    if (const auto [Known, IsNew] = Whole.Notes.try_emplace(File, Notes);
        !IsNew)
      Known->second.Lines.merge(Notes.Lines);
  return Error::success();
}

Expected<ShardData> ShardMerger::finish() {
  if (Seen.empty())
    return createStringError("merge takes the reports of all the shards");
  for (unsigned Index = 1; Index <= Whole.Count; ++Index)
    if (!Seen.contains(Index))
      return createStringError(
          formatv("shard {0}/{1} is missing; {2} of {1} were given", Index,
                  Whole.Count, Seen.size())
              .str());
  return std::move(Whole);
}

} // namespace padlint
