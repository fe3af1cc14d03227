// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/Fixer.h"
#include "fix/Blame.h"
#include "fix/Narrowing.h"
#include "fix/Outcomes.h"
#include "model/Encoding.h"
#include "rewrite/Plan.h"
#include "workspace/DuplicateDefinitions.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace padlint {

namespace {

class Fixer {
public:
  Fixer(Workspace &Project,
        llvm::function_ref<Reason(const RecordKey &)> Withhold)
      : Project(Project), Config(Project.settings()), Withhold(Withhold) {}

  Expected<FixResult> run();

private:
  /// Holds the project after a batch against what was promised.
  using Judge = llvm::function_ref<std::vector<Discrepancy>(
      const Snapshot &Next, ArrayRef<Candidate>)>;

  bool isWithheld(const Finding &F);
  std::vector<Candidate> chooseCandidates();
  bool refuseLoneDuplicates(ArrayRef<Candidate> Batch);
  Expected<std::unique_ptr<Snapshot>> tryOrBlame(ArrayRef<Candidate> Batch,
                                                 Judge Check);
  void keep(ArrayRef<Candidate> Batch, std::unique_ptr<Snapshot> Next);
  Error narrow();
  Error reorder();

  Workspace &Project;
  const Settings &Config;
  llvm::function_ref<Reason(const RecordKey &)> Withhold;
  std::map<RecordKey, Cause> Refusals;
  std::set<RecordKey> EditedKeys;
  Outcomes Done;
  FixResult Result;
};

} // namespace

bool Fixer::isWithheld(const Finding &F) {
  const Reason Why = Withhold ? Withhold(keyOf(F)) : Reason();
  if (Why)
    Refusals.try_emplace(keyOf(F), Cause{Why});
  return static_cast<bool>(Why);
}

/// The plans that can be applied together. One whose edits overlap another's
/// waits for the next round.
std::vector<Candidate> Fixer::chooseCandidates() {
  SourceFiles Files(Project.current().Text);
  const auto Read = Files.readerFrom(Config.Root);
  const RewritePlanner Planner(Project.current().Source, Config, Read,
                               Project.vendors());

  std::vector<Candidate> Batch;
  std::set<Edit> Taken;
  auto IsTaken = [&](const Edit &E) {
    const auto Next = Taken.lower_bound(E);
    return (Next != Taken.end() && overlap(*Next, E)) ||
           (Next != Taken.begin() && overlap(*std::prev(Next), E));
  };
  for (const Finding &F : Project.current().Limited.Results.Findings) {
    if (!Project.isWanted(F) || Refusals.contains(keyOf(F)))
      continue;
    const Reordering &Order = Project.current().Limited.Plans.at(F.Site);
    Expected<std::vector<Edit>> Edits = Planner.plan(Order);
    if (Error Failure =
            Edits ? Project.reach().check(
                        Project.current().Source.record(Order.Records.front()),
                        *Edits, Project.current())
                  : Edits.takeError()) {
      Refusals[keyOf(F)] = takeCause(std::move(Failure));
    } else if (const ArrayRef<Assumption> Made =
                   Project.current().assumptionsOf(F.Site);
               !Made.empty() && !Config.AllowsUnproven) {
      const auto &[Why, Where] = Made.front().Place;
      Refusals[keyOf(F)] = {{Code::Unproven, {}, {Why}}, Where};
    } else if (!isWithheld(F) && llvm::none_of(*Edits, IsTaken)) {
      Taken.insert(Edits->begin(), Edits->end());
      Batch.push_back({&F, std::move(*Edits)});
    }
  }
  return Batch;
}

/// Refuses those of \p Batch whose duplicates would not get the same order.
bool Fixer::refuseLoneDuplicates(ArrayRef<Candidate> Batch) {
  const DuplicateDefinitions Copies(Project.current().Source);
  std::map<SiteId, std::vector<unsigned>> Orders;
  for (const Candidate &C : Batch)
    Orders[C.Subject->Site] =
        Project.current().Limited.Plans.at(C.Subject->Site).Order;

  const size_t Before = Refusals.size();
  for (const Candidate &C : Batch) {
    const Record &R = Project.current().Source.record(
        Project.current().Limited.Plans.at(C.Subject->Site).Records.front());
    for (const Record *Copy : Copies.of(R))
      if (Orders[Copy->Site] != Orders[R.Site])
        Refusals.try_emplace(keyOf(*C.Subject),
                             Cause{because(Code::LoneDuplicate), Copy->Where});
  }
  return Refusals.size() > Before;
}

/// The project after \p Batch, or null if that fails its checks. Some of the
/// batch is then refused.
Expected<std::unique_ptr<Snapshot>> Fixer::tryOrBlame(ArrayRef<Candidate> Batch,
                                                      Judge Check) {
  Expected<std::unique_ptr<Snapshot>> Next = Project.tryEdits(Batch);
  if (!Next)
    return Next;
  const Trial First{Check(**Next, Batch), (*Next)->Failures};
  if (First.Found.empty())
    return Next;
  Next->reset();
  auto Guilty =
      blame(Batch, First, [&](ArrayRef<Candidate> Part) -> Expected<Trial> {
        Expected<std::unique_ptr<Snapshot>> Edited = Project.tryEdits(Part);
        if (!Edited)
          return Edited.takeError();
        return Trial{Check(**Edited, Part), (*Edited)->Failures};
      });
  if (!Guilty)
    return Guilty.takeError();
  Refusals.merge(*Guilty);
  return nullptr;
}

void Fixer::keep(ArrayRef<Candidate> Batch, std::unique_ptr<Snapshot> Next) {
  if (Result.Changes.empty())
    for (const Candidate &C : Batch)
      Result.OwnEdits.emplace(keyOf(*C.Subject), C.Edits);
  for (const Candidate &C : Batch)
    if (EditedKeys.insert(keyOf(*C.Subject)).second)
      Result.Edited.push_back(keyOf(*C.Subject));
  for (const auto &[File, Edits] : editsByFile(Batch)) {
    const std::string &Text =
        Project.current().Text.at(absoluteFrom(File, Config.Root));
    FileChange &Change =
        Result.Changes.try_emplace(File, FileChange{Text, {}}).first->second;
    Change.Edits = composeEdits(Change.Edits, Edits);
  }
  Project.moveTo(std::move(Next));
}

/// Changes only declarations. The order that they allow is found afterwards,
/// like any other.
Error Fixer::narrow() {
  const NarrowingPlans Plans(Project, Refusals);
  for (const Finding &F : Plans.subjects())
    isWithheld(F);
  for (std::vector<Candidate> Batch;
       !(Batch = Plans.candidates(Refusals)).empty();) {
    Expected<std::unique_ptr<Snapshot>> Next =
        tryOrBlame(Batch, [&](const Snapshot &After, ArrayRef<Candidate> Part) {
          return Plans.check(After, Part);
        });
    if (!Next)
      return Next.takeError();
    if (!*Next)
      continue;
    for (const Candidate &C : Batch)
      Done.addNarrowed(*C.Subject, Plans.adviceFor(C), Project.current(),
                       **Next);
    keep(Batch, std::move(*Next));
    break;
  }
  // A record that cannot be narrowed may still be reordered.
  for (const Finding &F : Plans.subjects())
    if (const auto Refused = Refusals.extract(keyOf(F)))
      Done.addUnnarrowed(F, Plans.adviceFor({&F, {}}), Refused.mapped());
  return Error::success();
}

Error Fixer::reorder() {
  // Each round shrinks or refuses a record, so this only guards against a fault
  // of ours.
  constexpr unsigned MostRounds = 1000;
  for (unsigned Round = 0; Round < MostRounds; ++Round) {
    const std::vector<Candidate> Batch = chooseCandidates();
    if (Batch.empty())
      break;
    if (refuseLoneDuplicates(Batch))
      continue;
    Expected<std::unique_ptr<Snapshot>> Next =
        tryOrBlame(Batch, [&](const Snapshot &After, ArrayRef<Candidate> Part) {
          return findDiscrepancies(
              Project.current(), After,
              llvm::map_to_vector(Part, std::mem_fn(&Candidate::Subject)));
        });
    if (!Next)
      return Next.takeError();
    if (*Next) {
      Done.addReordered(Batch, Project.current());
      keep(Batch, std::move(*Next));
    }
  }
  return Error::success();
}

Expected<FixResult> Fixer::run() {
  Result.Trouble = Project.trouble();
  if (Error Failure = Project.request().Narrows ? narrow() : Error::success())
    return Failure;
  Result.Inputs = Project.inputs();
  if (Error Failure = reorder())
    return Failure;
  Result.Outcomes = Done.finish(Project, Refusals);
  return std::move(Result);
}

Expected<FixResult>
fixWorkspace(Workspace &Project,
             llvm::function_ref<Reason(const RecordKey &)> Withhold) {
  Project.rewind();
  return Fixer(Project, Withhold).run();
}

Expected<FixResult> fixProject(const JobList &Files, const Settings &Config,
                               AnalysisOptions Analysis,
                               const FixRequest &Request, FixMethod Method) {
  Analysis.Passes.Uses = true;
  Analysis.Passes.Values |= Request.Narrows;
  Analyser Parser(Files, Config, std::move(Analysis));
  Workspace Project(Parser, Files, Config, Request);
  if (Error Failure = Project.open())
    return Failure;
  return Method ? Method(Project) : fixWorkspace(Project);
}

} // namespace padlint
