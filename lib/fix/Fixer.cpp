// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/Fixer.h"
#include "fix/Blame.h"
#include "fix/Reach.h"
#include "fix/unseen/Configurations.h"
#include "flow/Observers.h"
#include "lint/Deliberate.h"
#include "model/Encoding.h"
#include "rewrite/Plan.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace padlint {

namespace {
class Fixer {
public:
  Fixer(const JobList &Sources, const Settings &Config,
        AnalysisOptions Analysis, const FixRequest &Request)
      : Sources(Sources), Project(Sources.Jobs, Config, std::move(Analysis)),
        Config(Config), Request(Request),
        Vendors(Config.Root, Sources.SourceFolder),
        Others(Sources, Config, Project) {}

  Expected<FixResult> run();

private:
  Expected<std::unique_ptr<Snapshot>> takeSnapshot(Overlay Text);
  bool isWanted(const Finding &F) const;
  std::set<SiteId> findWantedSites() const;
  void limitCurrent();
  Error start();
  std::vector<Candidate> chooseCandidates();
  bool refuseLoneTwins(ArrayRef<Candidate> Batch);
  Expected<std::unique_ptr<Snapshot>> tryEdits(ArrayRef<Candidate> Batch);
  Trial judge(ArrayRef<Candidate> Batch, const Snapshot &Next) const;
  Error applyOrBlame(ArrayRef<Candidate> Batch);
  void keep(ArrayRef<Candidate> Batch, std::unique_ptr<Snapshot> Next);
  void listObstacles();
  void listKept();

  const JobList &Sources;
  Analyser Project;
  const Settings &Config;
  const FixRequest &Request;
  VendorFinder Vendors;
  Configurations Others;
  std::optional<Reach> Limits;
  /// The records that the files in scope have in the database's own
  /// configurations.
  std::set<RecordKey> InScope;
  /// Likewise, those that have a finding, and the variables and functions that
  /// are used.
  std::set<RecordKey> Reported;
  std::set<std::string> OwnVariables;
  llvm::DenseSet<SymbolKey> OwnCallees;
  std::unique_ptr<Snapshot> Current;
  std::map<RecordKey, Cause> Refusals;
  /// Indices into the outcomes.
  std::map<RecordKey, size_t> FixedIndex;
  FixResult Result;
};
} // namespace

/// The layouts of \p Results, by the place and the name that a finding has.
static std::multimap<std::pair<Location, StringRef>, const Entry *>
indexEntries(const Report &Results) {
  std::multimap<std::pair<Location, StringRef>, const Entry *> Index;
  for (const Entry &E : Results.Records)
    Index.emplace(std::pair(E.Where, StringRef(E.Name)), &E);
  return Index;
}

Expected<std::unique_ptr<Snapshot>> Fixer::takeSnapshot(Overlay Text) {
  return Snapshot::take(
      Project, Config, Vendors, std::move(Text), [&](Program &Source) {
        // Other configurations are seen only in part, so what they lack proves
        // nothing.
        if (!Current)
          for (const ExternalVariable &Variable : Source.DeclaredVariables)
            OwnVariables.insert(Variable.Name);
        std::erase_if(Source.DeclaredVariables,
                      [&](const ExternalVariable &Variable) {
                        return !OwnVariables.contains(Variable.Name);
                      });
        keepUndefinedVariables(Source, Sources.IsWholeDatabase);
      });
}

bool Fixer::isWanted(const Finding &F) const {
  return F.Broken == Rule::Padding && InScope.contains(keyOf(F)) &&
         (!Request.Wants || Request.Wants(F));
}

std::set<SiteId> Fixer::findWantedSites() const {
  std::set<SiteId> Sites;
  for (const Finding &F : Current->Checked.Results.Findings)
    if (F.Fixable && isWanted(F))
      Sites.insert(F.Site);
  return Sites;
}

void Fixer::limitCurrent() {
  Current->limit(
      Others.review(*Current),
      {Config.Functions, Config.AllowsABI, Others.omittedFiles(), &OwnCallees},
      Config);
}

/// Parses the project, and then as much as it can of the code that the
/// database's configurations leave out and that may touch a record.
Error Fixer::start() {
  if (Error Failure = takeSnapshot(Request.Buffers).moveInto(Current))
    return Failure;
  const std::set<std::string> Read = Project.filesRead();
  const std::set<std::string> ScopeFiles =
      Request.Scope ? Project.filesReadBy(*Request.Scope) : Read;
  for (const Entry &E : Current->Checked.Results.Records)
    if (!Request.Scope || ScopeFiles.contains(E.Where.File))
      InScope.emplace(E.Where.File, E.writtenName());
  for (const Finding &F : Current->Checked.Results.Findings)
    if (isWanted(F))
      Reported.insert(keyOf(F));
  OwnCallees = findCallees(Current->Source);
  Limits.emplace(Sources, Read, Config.Root);
  Result.Trouble.Errors = Current->Checked.Results.Errors;
  Result.Trouble.Notices = Current->Checked.Results.Notices;

  if (Request.SeeksOmittedFiles)
    Others.findOmittedFiles(*Current, Read, findWantedSites());
  for (;;) {
    Expected<bool> Widened = Others.widen(*Current, findWantedSites());
    if (!Widened)
      return Widened.takeError();
    if (!*Widened)
      break;
    if (Error Failure = takeSnapshot(Request.Buffers).moveInto(Current))
      return Failure;
  }
  Result.Inputs = Project.inputs();
  llvm::append_range(Result.Inputs, Others.inputs());
  limitCurrent();
  return Error::success();
}

/// The plans that can be applied together. One whose edits overlap another's
/// waits for the next round.
std::vector<Candidate> Fixer::chooseCandidates() {
  SourceFiles Files(Current->Text);
  const auto Read = Files.readerFrom(Config.Root);
  const RewritePlanner Planner(Current->Source, Config, Read, Vendors);

  std::vector<Candidate> Batch;
  std::set<Edit> Taken;
  auto IsTaken = [&](const Edit &E) {
    const auto Next = Taken.lower_bound(E);
    return (Next != Taken.end() && overlap(*Next, E)) ||
           (Next != Taken.begin() && overlap(*std::prev(Next), E));
  };
  for (const Finding &F : Current->Limited.Results.Findings) {
    if (!isWanted(F) || Refusals.contains(keyOf(F)))
      continue;
    Expected<std::vector<Edit>> Edits =
        Planner.plan(Current->Limited.Plans.at(F.Site));
    if (Error Failure =
            Edits ? Limits->check(F, *Edits, *Current) : Edits.takeError()) {
      Refusals[keyOf(F)] = takeCause(std::move(Failure));
    } else if (llvm::none_of(*Edits, IsTaken)) {
      Taken.insert(Edits->begin(), Edits->end());
      Batch.push_back({&F, std::move(*Edits)});
    }
  }
  return Batch;
}

/// Two files can each spell out a record that they pass between them. Refuses
/// those of \p Batch whose twins would not get the same order.
bool Fixer::refuseLoneTwins(ArrayRef<Candidate> Batch) {
  auto Likeness = [](const Record &R) {
    return stableHash(R.Name,
                      llvm::map_to_vector(R.Fields, std::mem_fn(&Field::Name)));
  };
  std::multimap<uint64_t, const Record *> Definitions;
  for (const Record &R : llvm::make_second_range(Current->Source.Records))
    if (!R.ObjC && !StringRef(R.Name).contains('('))
      Definitions.emplace(Likeness(R), &R);
  std::map<SiteId, std::vector<unsigned>> Orders;
  for (const Candidate &C : Batch)
    Orders[C.Subject->Site] = Current->Limited.Plans.at(C.Subject->Site).Order;

  const size_t Before = Refusals.size();
  for (const Candidate &C : Batch) {
    const Record &R = Current->Source.record(
        Current->Limited.Plans.at(C.Subject->Site).Records.front());
    for (const auto &[Key, Twin] :
         llvm::make_range(Definitions.equal_range(Likeness(R))))
      if (Twin->Where.File != R.Where.File &&
          Orders[Twin->Site] != Orders[R.Site])
        Refusals.try_emplace(keyOf(*C.Subject),
                             Cause{because(Code::LoneTwin), Twin->Where});
  }
  return Refusals.size() > Before;
}

static std::map<std::string, std::vector<Edit>>
editsByFile(ArrayRef<Candidate> Batch) {
  std::map<std::string, std::vector<Edit>> Result;
  for (const Candidate &C : Batch)
    for (const Edit &E : C.Edits)
      Result[E.File].push_back(E);
  for (std::vector<Edit> &Edits : llvm::make_second_range(Result))
    llvm::sort(Edits);
  return Result;
}

Expected<std::unique_ptr<Snapshot>> Fixer::tryEdits(ArrayRef<Candidate> Batch) {
  // A file's text is read once, so that a later change on disk is noticed.
  SourceFiles Files(Current->Text);
  Overlay Text = Current->Text;
  for (const auto &[File, Edits] : editsByFile(Batch)) {
    const std::string Path = absoluteFrom(File, Config.Root);
    const std::optional<StringRef> Old = Files.read(Path);
    if (!Old || Edits.back().end() > Old->size())
      return createStringError("'" + File +
                               "' changed while it was being fixed");
    Text[Path] =
        applyEdits(Current->Text.try_emplace(Path, *Old).first->second, Edits);
  }
  return takeSnapshot(std::move(Text));
}

Trial Fixer::judge(ArrayRef<Candidate> Batch, const Snapshot &Next) const {
  return {findDiscrepancies(
              *Current, Next,
              llvm::map_to_vector(Batch, std::mem_fn(&Candidate::Subject))),
          Next.Failures};
}

void Fixer::keep(ArrayRef<Candidate> Batch, std::unique_ptr<Snapshot> Next) {
  if (Result.Changes.empty())
    for (const Candidate &C : Batch)
      Result.OwnEdits.emplace(keyOf(*C.Subject), C.Edits);
  for (const auto &[File, Edits] : editsByFile(Batch)) {
    const std::string &Text = Current->Text.at(absoluteFrom(File, Config.Root));
    FileChange &Change =
        Result.Changes.try_emplace(File, FileChange{Text, {}}).first->second;
    Change.Edits = composeEdits(Change.Edits, Edits);
  }
  const auto Layouts = indexEntries(Current->Limited.Results);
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
    const auto [Known, IsNew] =
        FixedIndex.try_emplace(keyOf(F), Result.Outcomes.size());
    if (IsNew)
      Result.Outcomes.push_back(
          {F.RecordName, F.Where, Layout.Size, 0, 0, std::nullopt});
    Result.Outcomes[Known->second].NewSize = Layout.Size - Layout.saving();
    Result.Outcomes[Known->second].HeapSaving += F.HeapBytes;
  }
  Current = std::move(Next);
  limitCurrent();
}

/// Moves on to \p Batch if it passes the checks, or else refuses some of it.
Error Fixer::applyOrBlame(ArrayRef<Candidate> Batch) {
  Expected<std::unique_ptr<Snapshot>> Next = tryEdits(Batch);
  if (!Next)
    return Next.takeError();
  const Trial First = judge(Batch, **Next);
  if (First.Found.empty()) {
    keep(Batch, std::move(*Next));
    return Error::success();
  }
  Next->reset();
  auto Guilty =
      blame(Batch, First, [&](ArrayRef<Candidate> Part) -> Expected<Trial> {
        Expected<std::unique_ptr<Snapshot>> Edited = tryEdits(Part);
        return Edited ? Expected<Trial>(judge(Part, **Edited))
                      : Edited.takeError();
      });
  if (!Guilty)
    return Guilty.takeError();
  Refusals.merge(*Guilty);
  return Error::success();
}

/// The fact that most likely keeps \p Site from its smallest order, if any
/// does.
static std::optional<OrderFact> findLimit(const Program &Source, SiteId Site) {
  std::vector<OrderFact> Facts = Source.factsAbout(Site);
  std::erase_if(Facts, [](const OrderFact &Fact) { return !Fact.Why; });
  auto Weight = [](const OrderFact &Fact) {
    constexpr std::array Rising{OrderFact::SharedByThreads, OrderFact::Precedes,
                                OrderFact::Adjoins,         OrderFact::Aligned,
                                OrderFact::PinsThrough,     OrderFact::Frozen};
    return llvm::find(Rising, Fact.Is) - Rising.begin();
  };
  return Facts.empty()
             ? std::nullopt
             : std::optional(*std::ranges::max_element(Facts, {}, Weight));
}

/// What `check` would still find is what was not fixed.
void Fixer::listObstacles() {
  const auto Layouts = indexEntries(Current->Checked.Results);
  for (const Finding &F : Current->Checked.Results.Findings) {
    if (!isWanted(F))
      continue;
    const auto [Known, IsNew] =
        FixedIndex.try_emplace(keyOf(F), Result.Outcomes.size());
    if (IsNew) {
      const uint64_t Size = Layouts.find({F.Where, F.RecordName})->second->Size;
      Result.Outcomes.push_back({F.RecordName,
                                 F.Where,
                                 Size,
                                 Size,
                                 0,
                                 std::nullopt,
                                 {},
                                 FixStatus::Refused});
    }
    FixOutcome &Outcome = Result.Outcomes[Known->second];
    if (Outcome.isEdited())
      Outcome.Status = FixStatus::Partial;

    const std::optional<OrderFact> Limit = findLimit(Current->Source, F.Site);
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
  }
}

/// Lists the findings that another configuration shows to be deliberate.
void Fixer::listKept() {
  for (const Entry &E : Current->Checked.Results.Records) {
    const RecordKey Key(E.Where.File, E.writtenName());
    if (E.Keep.empty() || !Reported.contains(Key) ||
        !FixedIndex.try_emplace(Key, Result.Outcomes.size()).second)
      continue;
    const auto &[Why, File, Line] = E.Keep.front();
    Result.Outcomes.push_back({E.Name,
                               E.Where,
                               E.Size,
                               E.Size,
                               0,
                               Cause{Why, {File, Line}},
                               {},
                               FixStatus::Refused});
  }
}

Expected<FixResult> Fixer::run() {
  if (Error Failure = start())
    return Failure;
  // Each round shrinks or refuses a record, so this only guards against a fault
  // of ours.
  constexpr unsigned MostRounds = 1000;
  for (unsigned Round = 0; Round < MostRounds; ++Round) {
    const std::vector<Candidate> Batch = chooseCandidates();
    if (Batch.empty())
      break;
    if (refuseLoneTwins(Batch))
      continue;
    if (Error Failure = applyOrBlame(Batch))
      return Failure;
  }
  listObstacles();
  listKept();
  return std::move(Result);
}

Expected<FixResult> fixProject(const JobList &Files, const Settings &Config,
                               AnalysisOptions Analysis,
                               const FixRequest &Request) {
  Analysis.Passes.Uses = true;
  return Fixer(Files, Config, std::move(Analysis), Request).run();
}

} // namespace padlint
