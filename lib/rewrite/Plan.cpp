// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rewrite/Plan.h"
#include "config/Editable.h"
#include "lint/ReadNotes.h"
#include "rewrite/Definition.h"
#include "rewrite/Initializers.h"

namespace padlint {

RewritePlanner::RewritePlanner(const Program &Source, const Settings &Config,
                               SourceReader Read, VendorFinder &Vendors)
    : Source(Source), Config(Config), Read(Read), Vendors(Vendors) {
  for (const OrderedList &List : Source.Lists) {
    Lists[List.Site].push_back(&List);
    if (List.Is != OrderedList::Elided)
      Owners[{List.File, List.Begin}].insert(List.Site);
  }
}

Error RewritePlanner::mendLists(const Record &R, const Reordering &Order,
                                std::vector<Edit> &Into) const {
  const auto Found = Lists.find(R.Site);
  if (Found == Lists.end())
    return Error::success();
  llvm::StringMap<unsigned> Ranks;
  for (const auto &[Rank, Item] : llvm::enumerate(Order.Order))
    Ranks.try_emplace(Order.Fields[Item]->Name, Rank);
  ListMender Mender(std::move(Ranks), Read);

  for (const OrderedList *List : Found->second) {
    if (Mender.canStay(*List))
      continue;
    if (const auto Sharers = Owners.find({List->File, List->Begin});
        !List->File.empty() && Sharers != Owners.end() &&
        Sharers->second.size() > 1)
      return fail(Code::SharedInitializer, List->Where);
    if (Error Failure = Mender.mend(*List, Into))
      return Failure;
  }
  return Error::success();
}

Error RewritePlanner::checkFiles(ArrayRef<Edit> Edits) const {
  StringRef Checked;
  for (const Edit &E : Edits)
    if (std::exchange(Checked, E.File) != E.File)
      if (const std::optional<Reason> Obstacle = whyNotEditable(
              E.File, readOrigin(E.File, Read(E.File).value_or(""), Vendors),
              Config))
        return fail({Code::InitializerNotOurs, {}, {*Obstacle}}, {E.File});
  for (const auto &[First, Second] : llvm::zip(Edits, Edits.drop_front()))
    if (overlap(First, Second))
      return fail(
          Code::ConflictingEdits,
          {First.File, static_cast<unsigned>(Read(First.File)
                                                 .value_or("")
                                                 .take_front(First.Offset)
                                                 .count('\n') +
                                             1)});
  return Error::success();
}

Expected<std::vector<Edit>>
RewritePlanner::plan(const Reordering &Order) const {
  const Record &R = Source.record(Order.Records.front());
  if (const std::optional<Reason> Obstacle = whyNotEditable(
          R, readOrigin(R.Where.File, Read(R.Where.File).value_or(""), Vendors),
          Source, Config))
    return fail(*Obstacle);
  for (const OrderFact &Fact : Source.factsAbout(R.Site))
    if (Fact.Is == OrderFact::Frozen)
      return fail(Fact.Why, Fact.Where);

  Expected<std::vector<Edit>> Edits = rewriteDefinition(R, Order, Read);
  if (!Edits)
    return Edits;
  if (Edits->empty())
    return fail(Code::FieldsIndistinct);
  if (Error Failure = mendLists(R, Order, *Edits))
    return Failure;
  llvm::sort(*Edits);
  Edits->erase(llvm::unique(*Edits), Edits->end());
  if (Error Failure = checkFiles(*Edits))
    return Failure;
  return Edits;
}

} // namespace padlint
