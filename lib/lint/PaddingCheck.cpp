// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// padlint-padding: another order makes a record smaller.

#include "config/Editable.h"
#include "lint/Check.h"
#include "lint/Deliberate.h"
#include "lint/PaddingFinding.h"

namespace padlint {

namespace {
class PaddingCheck final : public Check {
public:
  explicit PaddingCheck(const CheckContext &Context)
      : Check(Context),
        Users(Context.Reported, Context.Layouts, Context.Entries) {}

  void check(Definition &D) override;

private:
  void readLimits(Definition &D);
  void creditFieldKeeps(const Definition &D,
                        const std::optional<Reordering> &Plan) const;
  void checkTail(const Definition &D);
  std::optional<Reason> findObstacle(const Record &R) const;
  void report(Finding F, const Definition &D, Reordering Plan) const;

  Dependents Users;
  // Of the definition at hand.
  Restrictions Limits;
  SmallVector<const Marker *> FieldKeeps;
};
} // namespace

void PaddingCheck::readLimits(Definition &D) {
  const Program &Source = Context.Source;
  Limits = {Source.factsAbout(Source.record(D.Records.front()).Site), {}};
  FieldKeeps.clear();
  for (auto [Id, E] : llvm::zip_equal(D.Records, D.Entries)) {
    const Record &R = Source.record(Id);
    E.Keep = findKeepReasons(R, Limits.Facts, Context.Config, Context.Comments,
                             Context.Layouts.engine());
    for (const Field &F : R.Fields) {
      for (const Marker *Keep : Context.Comments.keepsOnField(R, F)) {
        Limits.PinnedFields.insert(F.Name);
        FieldKeeps.push_back(Keep);
      }
    }
  }
}

std::optional<Reason> PaddingCheck::findObstacle(const Record &R) const {
  if (std::optional<Reason> Obstacle =
          whyNotEditable(R, Context.Comments.notesOn(R.Where.File),
                         Context.Source, Context.Config))
    return Obstacle;
  for (const OrderFact &Fact : Limits.Facts)
    if (Fact.Is == OrderFact::Frozen)
      return Fact.Why;
  return std::nullopt;
}

void PaddingCheck::report(Finding F, const Definition &D,
                          Reordering Plan) const {
  const Record &R = Context.Source.record(D.Records.front());
  Context.Comments.markUsed(Context.Comments.keepsOnRecord(R));
  if (llvm::any_of(D.Entries, [](const Entry &E) { return !E.Keep.empty(); }))
    return;

  const std::optional<Reason> Obstacle = findObstacle(R);
  const std::string Saving = countOf(F.Bytes, "byte");
  F.Site = R.Site;
  F.Fixable = !Obstacle;
  F.Obstacle = Obstacle.value_or(Reason());
  F.Notes.push_back(Obstacle
                        ? Reason{Code::SavingOutOfReach, {Saving}, {*Obstacle}}
                        : because(Code::SavingToTry, Saving));

  // A NOLINT comment is in use even where a threshold hides its finding too.
  if (Context.Comments.hides(F) || F.Bytes < Context.Config.MinSaving ||
      (Context.Config.HeapOnly && !F.savesHeap()))
    return;
  Context.report(std::move(F));
  Context.Plans.emplace(R.Site, std::move(Plan));
}

/// A field's comment is in use if the record would shrink more without it.
void PaddingCheck::creditFieldKeeps(
    const Definition &D, const std::optional<Reordering> &Plan) const {
  if (!Context.Config.ReportUnusedSuppressions || FieldKeeps.empty())
    return;
  Restrictions Unpinned = Limits;
  Unpinned.PinnedFields.clear();
  const std::optional<Reordering> Free =
      reorder(D.Records, Unpinned, Context.Layouts);
  if (Free && (!Plan || Free->Order != Plan->Order))
    Context.Comments.markUsed(FieldKeeps);
}

/// An Objective-C class that cannot shrink may still leave its subclasses room.
void PaddingCheck::checkTail(const Definition &D) {
  if (llvm::none_of(D.Records, [&](RecordId Id) { return Users.hasUsers(Id); }))
    return;
  std::optional<Reordering> Plan =
      reorder(D.Records, Limits, Context.Layouts, Goal::DataEnd);
  if (!Plan)
    return;
  if (const std::vector<Dependent> Subclasses = Users.of(*Plan);
      !Subclasses.empty()) {
    const Suggestion Better = Context.Entries.describe(*Plan, 0);
    Finding F = describeTail(D.Entries.front(), Better, *Plan, Subclasses);
    F.BaseLayout.emplace(Better);
    report(std::move(F), D, std::move(*Plan));
  }
}

void PaddingCheck::check(Definition &D) {
  const Settings &Config = Context.Config;
  const Record &R = Context.Source.record(D.Records.front());
  readLimits(D);
  if (D.mismatch() || R.isUnion() || R.isEmptyClass() ||
      llvm::none_of(D.Entries,
                    [](const Entry &E) { return E.PaddingBits >= ByteBits; }))
    return;
  // Records with cache lines of their own are by far the hardest to order.
  if (Config.OnlyFindings && !Config.ReportUnusedSuppressions &&
      !D.Entries.front().Keep.empty())
    return;

  std::optional<Reordering> Plan = reorder(D.Records, Limits, Context.Layouts);
  creditFieldKeeps(D, Plan);
  if (!Plan) {
    if (R.ObjC)
      checkTail(D);
    return;
  }

  for (auto [Column, E] : llvm::enumerate(D.Entries))
    if (Suggestion Better = Context.Entries.describe(*Plan, Column);
        Better.Size < E.Size)
      E.Suggested = std::move(Better);
  const Entry &Worst =
      *std::ranges::max_element(D.Entries, {}, [&](const Entry &E) {
        return std::tuple(Config.selects(E, Context.Source),
                          Config.HeapOnly && E.heapSaving(), E.saving());
      });
  if (!Worst.Suggested || llvm::all_of(D.Records, [&](RecordId Id) {
        return Users.isDwarfedInUnion(Id);
      }))
    return;
  Finding F =
      describePadding(Worst, *Worst.Suggested, distinctLayouts(D.Entries),
                      *Plan, Users.of(*Plan));
  report(std::move(F), D, std::move(*Plan));
}

std::unique_ptr<Check> makePaddingCheck(const CheckContext &Context) {
  return std::make_unique<PaddingCheck>(Context);
}

} // namespace padlint
