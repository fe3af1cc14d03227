// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/Outcomes.h"

namespace padlint {

/// The layouts of \p Results, by the place and the name that a finding has.
static std::multimap<std::pair<Location, StringRef>, const Entry *>
indexEntries(const Report &Results) {
  std::multimap<std::pair<Location, StringRef>, const Entry *> Index;
  for (const Entry &E : Results.Records)
    Index.emplace(std::pair(E.Where, StringRef(E.Name)), &E);
  return Index;
}

FixOutcome &Outcomes::outcomeOf(const Finding &Subject, uint64_t Size) {
  const auto [Known, IsNew] = Indices.try_emplace(keyOf(Subject), All.size());
  if (IsNew)
    All.push_back({Subject.RecordName,
                   Subject.Where,
                   Size,
                   Size,
                   0,
                   std::nullopt,
                   {},
                   FixStatus::Refused});
  return All[Known->second];
}

void Outcomes::addNarrowed(const Finding &Subject, const RecordAdvice &Advised,
                           const Snapshot &Before, const Snapshot &After) {
  FixOutcome &Outcome = outcomeOf(Subject, Advised.OldSizes.front());
  Outcome.Status = FixStatus::Fixed;
  Outcome.Steps = Advised.AppliedSteps;
  Outcome.Assumed = Advised.Assumed;
  llvm::append_range(Outcome.Assumed, Before.assumptionsOf(Advised.Site));
  for (const Entry &E : After.Checked.Results.Records)
    if (E.Name == Subject.RecordName && E.Where.File == Subject.Where.File &&
        E.Size < Outcome.NewSize) {
      Outcome.NewSize = E.Size;
      Outcome.HeapSaving =
          Subject.HeapBytes - std::min(Subject.HeapBytes, E.Heap.Footprint);
    }
}

void Outcomes::addUnnarrowed(const Finding &Subject,
                             const RecordAdvice &Advised, Cause Why) {
  outcomeOf(Subject, Advised.OldSizes.front()).Obstacle = std::move(Why);
}

void Outcomes::addReordered(ArrayRef<Candidate> Batch, const Snapshot &Before) {
  const auto Layouts = indexEntries(Before.Limited.Results);
  for (const Candidate &C : Batch) {
    const Finding &F = *C.Subject;
    const Entry &Layout =
        *llvm::find_if(
             llvm::make_range(Layouts.equal_range({F.Where, F.RecordName})),
             [&](const auto &Each) {
               return Each.second->saving() == F.Bytes ||
                      !Each.second->Suggested;
             })
             ->second;
    FixOutcome &Outcome = outcomeOf(F, Layout.Size);
    Outcome.Status = Outcome.Obstacle ? FixStatus::Partial : FixStatus::Fixed;
    Outcome.NewSize = Layout.Size - Layout.saving();
    Outcome.HeapSaving += F.HeapBytes;
    if (Outcome.Assumed.empty())
      Outcome.Assumed = Before.assumptionsOf(F.Site);
  }
}

/// What `check` would still find is what was not fixed.
void Outcomes::listObstacles(const Workspace &Project,
                             const std::map<RecordKey, Cause> &Refusals) {
  const auto Layouts = indexEntries(Project.current().Checked.Results);
  for (const Finding &F : Project.current().Checked.Results.Findings) {
    if (!Project.isWanted(F))
      continue;
    FixOutcome &Outcome =
        outcomeOf(F, Layouts.find({F.Where, F.RecordName})->second->Size);
    if (Outcome.isEdited())
      Outcome.Status = FixStatus::Partial;

    const std::optional<OrderFact> Limit = Project.current().limitOf(F.Site);
    const auto Refused = Refusals.find(keyOf(F));
    if (F.Obstacle) {
      Outcome.Obstacle = {F.Obstacle};
    } else if (Limit && (Refused == Refusals.end() ||
                         Refused->second.Why == Limit->Why)) {
      Outcome.Obstacle = {Limit->Why, Limit->Where};
      Outcome.Path = Limit->Path;
    } else {
      Outcome.Obstacle = Refused == Refusals.end()
                             ? Cause{because(Code::NoSmallerOrder)}
                             : Refused->second;
    }
    if (Outcome.isEdited())
      continue;
    Outcome.Assumed = Project.current().assumptionsOf(F.Site);
    // Only the smaller order assumes that bit-fields may be joined.
    if (const auto &[Why, Where] = *Outcome.Obstacle;
        Why.Is == Code::Unproven && Outcome.Assumed.empty())
      Outcome.Assumed = {{{Why.Details.front(), Where}}};
  }
}

/// Lists the findings that another configuration shows to be deliberate.
void Outcomes::listKept(const Workspace &Project) {
  for (const Entry &E : Project.current().Checked.Results.Records) {
    const RecordKey Key(E.Where.File, E.writtenName());
    if (E.Keep.empty() || !Project.isReported(Key) ||
        !Indices.try_emplace(Key, All.size()).second)
      continue;
    const auto &[Why, File, Line] = E.Keep.front();
    All.push_back({E.Name,
                   E.Where,
                   E.Size,
                   E.Size,
                   0,
                   Cause{Why, {File, Line}},
                   {},
                   FixStatus::Refused});
  }
}

std::vector<FixOutcome>
Outcomes::finish(const Workspace &Project,
                 const std::map<RecordKey, Cause> &Refusals) {
  listObstacles(Project, Refusals);
  listKept(Project);
  std::ranges::stable_partition(All, &FixOutcome::isEdited);
  return std::move(All);
}

} // namespace padlint
