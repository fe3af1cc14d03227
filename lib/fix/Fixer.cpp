// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/Fixer.h"
#include "fix/Verifier.h"
#include "model/Encoding.h"
#include "rewrite/Plan.h"
#include "toolchain/FileTypes.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Path.h"

namespace padlint {

namespace {
struct Candidate {
  const Finding *Subject = nullptr;
  std::vector<Edit> Edits;
};

class Fixer {
public:
  Fixer(const JobList &Sources, const Settings &Config,
        AnalysisOptions Analysis, const FixRequest &Request)
      : Sources(Sources), Project(Sources.Jobs, Config, std::move(Analysis)),
        Config(Config), Request(Request) {}
  Expected<FixResult> run();

private:
  static RecordKey keyOf(const Finding &F) { return {F.Where.File, F.Subject}; }
  bool isWanted(const Finding &F) const;
  Error checkReach(const Finding &F, ArrayRef<Edit> Edits) const;
  std::vector<Candidate> chooseCandidates();
  bool refuseLoneTwins(ArrayRef<Candidate> Batch);

  Expected<std::unique_ptr<Snapshot>> tryEdits(ArrayRef<Candidate> Batch);
  Error applyOrBlame(ArrayRef<Candidate> Batch, bool Keep);
  void keep(ArrayRef<Candidate> Batch, std::unique_ptr<Snapshot> Next);
  void listRefusals();

  const JobList &Sources;
  Analyser Project;
  const Settings &Config;
  const FixRequest &Request;
  std::set<std::string> ScopeFiles;
  /// Headers that files outside the jobs include, each with one such file.
  std::map<std::string, std::string> SharedHeaders;
  std::unique_ptr<Snapshot> Current;
  std::map<RecordKey, Cause> Refusals;
  std::map<RecordKey, size_t> FixedIndex;
  FixResult Result;
};
} // namespace

/// Without a database, the only sign of a header's other users is a file nearby
/// that names it.
static std::map<std::string, std::string>
findSharedHeaders(const std::set<std::string> &Read, StringRef Root) {
  namespace path = llvm::sys::path;
  std::set<std::string> Folders;
  for (const std::string &File : Read)
    if (!isHeader(File) || !path::is_absolute(File))
      Folders.insert(path::parent_path(absoluteFrom(File, Root)).str());

  std::map<std::string, std::string> Shared;
  for (const std::string &Folder : Folders) {
    std::error_code Failure;
    for (llvm::sys::fs::directory_iterator It(Folder, Failure), End; It != End;
         It.increment(Failure)) {
      const std::string Other = relativeTo(It->path(), Root);
      if (isHeader(Other) || Read.contains(Other))
        continue;
      const auto Buffer = llvm::MemoryBuffer::getFile(It->path());
      for (const std::string &Header : Read)
        if (Buffer && (*Buffer)->getBuffer().contains(
                          (path::filename(Header) + "\"").str()))
          Shared.try_emplace(Header, Other);
    }
  }
  return Shared;
}

bool Fixer::isWanted(const Finding &F) const {
  return F.Broken == Rule::Padding &&
         (!Request.Scope || ScopeFiles.contains(F.Where.File)) &&
         (!Request.Wants || Request.Wants(F));
}

/// Refuses if some use of the record may be out of sight, or some file cannot
/// be written.
Error Fixer::checkReach(const Finding &F, ArrayRef<Edit> Edits) const {
  for (const FailedJob &Failed : Current->Failures)
    if (!Failed.FilesRead || Failed.FilesRead->contains(F.Where.File))
      return fail(Code::UserFailed, {Failed.File});
  for (const Problem &P : Current->Source.Problems)
    if (isHeader(F.Where.File) && P.Why.Is == Code::MissingHeader)
      return fail(Code::UserBehindMissingHeader, P.Where);
  if (const auto Shared = SharedHeaders.find(F.Where.File);
      Shared != SharedHeaders.end())
    return fail(Code::UserNotNamed, {Shared->second});
  StringRef Checked;
  for (const Edit &E : Edits) {
    if (std::exchange(Checked, E.File) == E.File)
      continue;
    const std::string Path = absoluteFrom(E.File, Config.Root);
    if (!Sources.BuildFolder.empty() && isUnder(Path, Sources.BuildFolder))
      return fail(Code::InBuildFolder, {E.File});
    if (!llvm::sys::fs::can_write(Path))
      return fail(Code::ReadOnly, {E.File});
  }
  return Error::success();
}

/// The plans that can be applied together. One whose edits overlap another's
/// waits for the next round.
std::vector<Candidate> Fixer::chooseCandidates() {
  SourceFiles Files(Current->Text);
  const auto Read = Files.readerFrom(Config.Root);
  const RewritePlanner Planner(Current->Source, Config, Read);
  std::vector<Candidate> Batch;
  std::set<Edit> Taken;
  auto IsTaken = [&](const Edit &E) {
    const auto Next = Taken.lower_bound(E);
    return (Next != Taken.end() && overlap(*Next, E)) ||
           (Next != Taken.begin() && overlap(*std::prev(Next), E));
  };
  for (const Finding &F : Current->Linted.Results.Findings) {
    if (!isWanted(F) || Refusals.contains(keyOf(F)))
      continue;
    Expected<std::vector<Edit>> Edits =
        Planner.plan(Current->Linted.Plans.at(F.Site));
    if (Error Failure = Edits ? checkReach(F, *Edits) : Edits.takeError()) {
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
    Orders[C.Subject->Site] = Current->Linted.Plans.at(C.Subject->Site).Order;

  const size_t Before = Refusals.size();
  for (const Candidate &C : Batch) {
    const Record &R = Current->Source.record(
        Current->Linted.Plans.at(C.Subject->Site).Records.front());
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
  return Snapshot::take(Project, Config, std::move(Text));
}

void Fixer::keep(ArrayRef<Candidate> Batch, std::unique_ptr<Snapshot> Next) {
  for (const auto &[File, Edits] : editsByFile(Batch)) {
    FileChange &Change =
        Result.Changes
            .try_emplace(File, FileChange{Current->Text.at(
                                              absoluteFrom(File, Config.Root)),
                                          {}})
            .first->second;
    Change.Edits = composeEdits(Change.Edits, Edits);
  }
  for (const Candidate &C : Batch) {
    const Finding &F = *C.Subject;
    const auto Layout =
        llvm::find_if(Current->Linted.Results.Records, [&](const Entry &E) {
          return E.Where == F.Where && E.Name == F.RecordName &&
                 (E.saving() == F.Bytes || !E.Suggested);
        });
    const auto [Known, IsNew] =
        FixedIndex.try_emplace(keyOf(F), Result.Outcomes.size());
    if (IsNew)
      Result.Outcomes.push_back(
          {F.RecordName, F.Where, Layout->Size, 0, 0, std::nullopt});
    Result.Outcomes[Known->second].NewSize = Layout->Size - Layout->saving();
    Result.Outcomes[Known->second].HeapSaving += F.HeapBytes;
  }
  Current = std::move(Next);
}

/// If \p Batch passes the checks, and \p Keep is set, moves on to it. Otherwise
/// refuses the records at fault, which it finds by halving if it has to.
Error Fixer::applyOrBlame(ArrayRef<Candidate> Batch, bool Keep) {
  Expected<std::unique_ptr<Snapshot>> Next = tryEdits(Batch);
  if (!Next)
    return Next.takeError();
  const std::vector<Discrepancy> Found = findDiscrepancies(
      *Current, **Next,
      llvm::map_to_vector(Batch, std::mem_fn(&Candidate::Subject)));
  if (Found.empty()) {
    if (Keep)
      keep(Batch, std::move(*Next));
    return Error::success();
  }
  Next->reset();

  const size_t Before = Refusals.size();
  if (Batch.size() > 1) {
    // A wrong value shows in the lists around it too, so only a sole suspect is
    // certain.
    const auto IsNamed = [&](const Candidate &C) {
      return llvm::any_of(Found, [&](const Discrepancy &D) {
        return D.RecordName == C.Subject->RecordName;
      });
    };
    std::vector<Candidate> Suspects;
    llvm::copy_if(Batch, std::back_inserter(Suspects), IsNamed);
    const ArrayRef<Candidate> Narrowed =
        Suspects.empty() ? Batch : ArrayRef(Suspects);
    const size_t Half = Narrowed.size() / 2;
    for (const ArrayRef<Candidate> Part :
         {Narrowed.take_front(Half), Narrowed.drop_front(Half)})
      if (Error Failure = Part.empty() ? Error::success()
                                       : applyOrBlame(Part, /*Keep=*/false))
        return Failure;
  }
  // Where plans fail only together, one has to go.
  if (Refusals.size() == Before)
    Refusals.try_emplace(keyOf(*Batch.back().Subject), Found.front().Found);
  return Error::success();
}

/// What `check` would still find is what was not fixed.
void Fixer::listRefusals() {
  Program &Source = Current->Source;
  std::map<SiteId, OrderFact> Pins;
  std::erase_if(Source.Facts, [&](const OrderFact &Fact) {
    if (Fact.Is == OrderFact::Asserted || !Fact.Why)
      return false;
    // A use that pins the first fields is the least likely to be what stands in
    // the way.
    if (const auto [Known, IsNew] = Pins.try_emplace(Fact.Site, Fact);
        !IsNew && Known->second.Is != OrderFact::Frozen &&
        (Fact.Is == OrderFact::Frozen ||
         Known->second.Is == OrderFact::PinsThrough))
      Known->second = Fact;
    return true;
  });
  const Report Left = lint(Source, Current->Notes, Config).Results;
  std::map<std::pair<Location, StringRef>, uint64_t> Sizes;
  for (const Entry &E : Left.Records)
    Sizes.try_emplace({E.Where, E.Name}, E.Size);
  for (const Finding &F : Left.Findings) {
    if (!isWanted(F))
      continue;
    Cause Obstacle{because(Code::NoSmallerOrder)};
    if (const auto Refused = Refusals.find(keyOf(F)); Refused != Refusals.end())
      Obstacle = Refused->second;
    else if (const auto Pin = Pins.find(F.Site); Pin != Pins.end())
      Obstacle = {Pin->second.Why, Pin->second.Where};
    if (const auto Fixed = FixedIndex.find(keyOf(F));
        Fixed != FixedIndex.end()) {
      Result.Outcomes[Fixed->second].Status = FixStatus::Partial;
      Result.Outcomes[Fixed->second].Obstacle = std::move(Obstacle);
    } else {
      const uint64_t Size = Sizes.at({F.Where, F.RecordName});
      Result.Outcomes.push_back({F.RecordName, F.Where, Size, Size, 0,
                                 std::move(Obstacle), FixStatus::Refused});
    }
  }
}

Expected<FixResult> Fixer::run() {
  if (Error Failure =
          Snapshot::take(Project, Config, Request.Buffers).moveInto(Current))
    return Failure;
  if (Request.Scope)
    ScopeFiles = Project.filesReadBy(*Request.Scope);
  if (Sources.DatabasePath.empty())
    SharedHeaders = findSharedHeaders(Project.filesRead(), Config.Root);
  Result.Trouble.Errors = Current->Linted.Results.Errors;
  Result.Trouble.Notices = Current->Linted.Results.Notices;

  // Each round shrinks or refuses a record, so this only guards against a fault
  // of ours.
  constexpr unsigned MostRounds = 1000;
  for (unsigned Round = 0; Round < MostRounds; ++Round) {
    const std::vector<Candidate> Batch = chooseCandidates();
    if (Batch.empty())
      break;
    if (refuseLoneTwins(Batch))
      continue;
    if (Error Failure = applyOrBlame(Batch, /*Keep=*/true))
      return Failure;
  }
  listRefusals();
  return std::move(Result);
}

Expected<FixResult> fixProject(const JobList &Files, const Settings &Config,
                               AnalysisOptions Analysis,
                               const FixRequest &Request) {
  Analysis.Passes.Uses = true;
  return Fixer(Files, Config, std::move(Analysis), Request).run();
}

} // namespace padlint
