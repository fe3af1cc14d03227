// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/Narrowing.h"
#include "lint/Check.h"
#include "rewrite/Plan.h"
#include "rewrite/Retyping.h"

namespace padlint {

/// Narrowing without the order that goes with it would only be churn.
static Error checkOrder(const RecordAdvice &Advised, const Program &Source,
                        const RewritePlanner &Planner) {
  if (Advised.Applied.Order.empty())
    return Error::success();
  LayoutEngine Engine(Source);
  const Items Merged = mergeFields(Advised.Records, Engine);
  Reordering Order{
      Advised.Records, {}, Merged.Fields, Advised.Applied.Order, {}};
  for (const Variant &V : Merged.Variants)
    Order.FieldOrders.push_back(V.fieldOrder(Order.Order));
  return Planner.plan(Order).takeError();
}

NarrowingPlans::NarrowingPlans(Workspace &Project,
                               std::map<RecordKey, Cause> &Refusals)
    : Project(Project), All(Project.advise()) {
  const Settings &Config = Project.settings();
  const Snapshot &Current = Project.current();
  std::erase_if(All, [&](const RecordAdvice &Each) {
    return Each.Narrowings.empty() ||
           Each.OldSizes.front() - Each.Applied.Sizes.front() <
               Config.MinSaving;
  });
  SourceFiles Files(Current.Text);
  const auto Read = Files.readerFrom(Config.Root);
  const RewritePlanner Planner(Current.Source, Config, Read, Project.vendors());
  RuntimeLayouts Layouts(Current.Source, Config.SuperclassSizes);
  EntryBuilder Entries(Current.Source, Layouts, Config.Heap);

  for (const RecordAdvice &Each : All) {
    const Entry Before = Entries.describe(Each.Records.front());
    Finding &Subject =
        Subjects.emplace_back(findingAbout(Rule::Padding, Before));
    Subject.HeapBytes = Before.Heap.Footprint;
    std::vector<Edit> &Own = Edits.emplace_back();
    for (const Narrowing &Wanted : Each.Narrowings)
      addRetyping(Wanted, Read(Wanted.File).value_or(""), Own);
    llvm::sort(Own);
    Error Failure = checkOrder(Each, Current.Source, Planner);
    if (!Failure)
      Failure = Project.reach().check(Each.Best.Records.front(), Own, Current);
    if (Failure)
      Refusals.emplace(keyOf(Subject), takeCause(std::move(Failure)));
  }
}

std::vector<Candidate>
NarrowingPlans::candidates(const std::map<RecordKey, Cause> &Refusals) const {
  std::vector<Candidate> Batch;
  for (const auto [Subject, Own] : llvm::zip_equal(Subjects, Edits))
    if (!Refusals.contains(keyOf(Subject)))
      Batch.push_back({&Subject, Own});
  return Batch;
}

/// The largest size that the best order leaves each name in each file.
static std::map<RecordKey, uint64_t> bestSizes(const Report &Results) {
  std::map<RecordKey, uint64_t> Sizes;
  for (const Entry &E : Results.Records) {
    uint64_t &Size = Sizes[{E.Where.File, E.writtenName()}];
    Size = std::max(Size, E.Size - E.saving());
  }
  return Sizes;
}

std::vector<Discrepancy>
NarrowingPlans::check(const Snapshot &After,
                      ArrayRef<Candidate> Applied) const {
  std::vector<Discrepancy> Found = findNewErrors(Project.current(), After);
  if (!Found.empty())
    return Found;
  std::map<RecordKey, uint64_t> Promised =
      bestSizes(Project.current().Checked.Results);
  for (const Candidate &C : Applied)
    Promised[keyOf(*C.Subject)] =
        *llvm::max_element(adviceFor(C).Applied.Sizes);
  for (const auto &[Key, Size] : bestSizes(After.Checked.Results))
    if (const auto Promise = Promised.find(Key);
        Promise != Promised.end() && Size > Promise->second)
      Found.push_back({{because(Code::WrongSize, Key.second)}, Key.second});
  if (!Found.empty())
    return Found;
  const bool IsProven = llvm::all_of(Applied, [&](const Candidate &C) {
    return adviceFor(C).Assumed.empty();
  });
  return findChangedFunctions(Project.current(), After,
                              IsProven ? Sameness::Values : Sameness::Callees);
}

} // namespace padlint
