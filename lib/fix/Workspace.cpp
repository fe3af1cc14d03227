// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/Workspace.h"
#include "config/Editable.h"
#include "fix/Deepening.h"
#include "fix/Twins.h"
#include "fix/unseen/UnparsedNames.h"
#include "flow/Observers.h"
#include "lint/Deliberate.h"
#include "lint/ReadNotes.h"
#include "rewrite/Edits.h"
#include "toolchain/FileTypes.h"

namespace padlint {

static AnalysisOptions withPasses(AnalysisOptions Analysis,
                                  const FixRequest &Request) {
  Analysis.Passes.Uses = true;
  Analysis.Passes.Values |= Request.Narrows;
  return Analysis;
}

Workspace::Workspace(const JobList &Sources, const Settings &Config,
                     const AnalysisOptions &Analysis, const FixRequest &Request)
    : Sources(Sources), Project(Sources, Config, withPasses(Analysis, Request)),
      Config(Config), Request(Request),
      Vendors(Config.Root, Sources.SourceFolder),
      Others(Sources, Config, Project),
      IsSelective(!Analysis.Deep && !Request.Narrows &&
                  Request.SeeksOmittedFiles && !Sources.DatabasePath.empty() &&
                  (!Config.Only.empty() || Request.Scope || Request.Wants)) {}

Expected<std::unique_ptr<Snapshot>> Workspace::takeSnapshot(Overlay Text) {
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

bool Workspace::isWanted(const RecordKey &Key) const {
  return InScope.contains(Key) && (!Request.Wants || Request.Wants(Key));
}

std::set<SiteId> Workspace::findWantedSites() const {
  std::set<SiteId> Sites = Narrowable;
  for (const Finding &F : Current->Checked.Results.Findings)
    if (F.Fixable && isWanted(F))
      Sites.insert(F.Site);
  return Sites;
}

void Workspace::moveTo(std::unique_ptr<Snapshot> Next) {
  Current = std::move(Next);
  Current->limit(
      Others.review(*Current),
      {Config.Functions, Config.AllowsABI, Others.omittedFiles(), &OwnCallees},
      Config);
}

/// Leaves the files that cannot reach a wanted record with the quick parse,
/// which the cache is likely to have.
Error Workspace::deepenSelectively() {
  Project.outline();
  if (Error Failure = survey())
    return Failure;
  const std::set<SiteId> Wanted = findWantedSites();
  return Wanted.empty() ? Error::success()
                        : deepenFor(Wanted, Current->Source, Project,
                                    Others.includes(), Request.Buffers, Config);
}

/// Whether the uses keep a wanted record from its smallest order.
bool Workspace::isLimited() const {
  std::map<SiteId, uint64_t> Savings;
  for (const Finding &F : Current->Limited.Results.Findings)
    Savings[F.Site] = F.Fixable ? F.Bytes : 0;
  return llvm::any_of(Current->Checked.Results.Findings, [&](const Finding &F) {
    return F.Fixable && isWanted(F) && Savings[F.Site] < F.Bytes;
  });
}

Error Workspace::open() {
  if (Error Failure = IsSelective ? deepenSelectively() : Error::success())
    return Failure;
  if (Error Failure = explore())
    return Failure;
  // Code that was left out may be what clears a use, as a macro that defines a
  // function does. So only the whole project refuses.
  return isLimited() && Project.deepenAll() ? explore() : Error::success();
}

/// Takes the first snapshot, of the database's own configurations.
Error Workspace::survey() {
  Current.reset();
  Project.dropAdopted();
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
  Trouble.Errors = Current->Checked.Results.Errors;
  Trouble.Notices = Current->Checked.Results.Notices;
  return Error::success();
}

Error Workspace::explore() {
  if (Error Failure = survey())
    return Failure;
  Others.restart();
  if (Request.Narrows)
    for (const Counsel &Each : advise())
      Narrowable.insert(Each.Changed.front().Site);

  if (Request.SeeksOmittedFiles)
    Others.findOmittedFiles(*Current, Project.filesRead(), findWantedSites());
  for (;;) {
    Expected<bool> Widened = Others.widen(*Current, findWantedSites());
    if (!Widened)
      return Widened.takeError();
    if (!*Widened)
      break;
    if (Error Failure = takeSnapshot(Request.Buffers).moveInto(Current))
      return Failure;
  }
  Inputs = Project.inputs();
  llvm::append_range(Inputs, Others.inputs());
  moveTo(std::move(Current));
  return Error::success();
}

std::vector<Counsel> Workspace::advise(ArrayRef<ColdField> Cold) {
  SourceFiles Files(Current->Text);
  const auto Read = Files.readerFrom(Config.Root);
  UnparsedNames Names(Current->Source, Read, [&] {
    return Request.SeeksOmittedFiles ? &Others.includes() : nullptr;
  });
  std::map<std::string, bool, std::less<>> Editable;

  const Twins Copies(Current->Source);
  AdviceRequest Asked;
  Asked.FindUnparsed = [&](const Exposure &Exposed) {
    return Names.find(Exposed);
  };
  Asked.FindDoubt = [&](const Record &R) -> std::string {
    if (!Request.SeeksOmittedFiles && isHeader(R.Where.File))
      return "the header's users must agree, which 'padlint advise' checks";
    if (const auto Same = Copies.of(R); !Same.empty())
      return Same.front()->Where.File +
             " defines it too, and may share its objects";
    Error Failure = Limits->checkUsers(R.Where.File, *Current);
    return Failure ? "not all of its users were parsed, as " +
                         takeCause(std::move(Failure)).Where.File + " shows"
                   : "";
  };
  Asked.IsEditable = [&](StringRef File) {
    const auto [Known, IsNew] = Editable.try_emplace(File.str());
    // An enumeration in a header is as public as a record there would be.
    Record Neighbour;
    Neighbour.Where.File = File;
    Neighbour.TargetId = Current->Source.Targets.begin()->first;
    if (IsNew)
      Known->second = !whyNotEditable(
          Neighbour, readOrigin(File, Read(File).value_or(""), Vendors),
          Current->Source, Config);
    return Known->second;
  };
  Asked.Wants = [&](const Record &R) {
    return isWanted(RecordKey(R.Where.File, R.writtenName()));
  };
  Asked.Cold = Cold;
  return padlint::advise(Current->Source, Current->Notes, Config, Asked);
}

std::map<std::string, std::vector<Edit>>
editsByFile(ArrayRef<Candidate> Batch) {
  std::map<std::string, std::vector<Edit>> Result;
  for (const Candidate &C : Batch)
    for (const Edit &E : C.Edits)
      Result[E.File].push_back(E);
  for (std::vector<Edit> &Edits : llvm::make_second_range(Result)) {
    // Records that share an enumeration share its edit.
    llvm::sort(Edits);
    Edits.erase(llvm::unique(Edits), Edits.end());
  }
  return Result;
}

Expected<std::unique_ptr<Snapshot>>
Workspace::tryEdits(ArrayRef<Candidate> Batch) {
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

} // namespace padlint
