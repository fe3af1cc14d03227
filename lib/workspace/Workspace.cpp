// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "workspace/Workspace.h"
#include "config/Editable.h"
#include "lint/Deliberate.h"
#include "lint/ReadNotes.h"
#include "toolchain/FileTypes.h"
#include "workspace/WorkspaceView.h"

namespace padlint {

Workspace::Workspace(Analyser &Project, const JobList &Sources,
                     const Settings &Config, const FixRequest &Request)
    : Project(Project), Sources(Sources), Config(Config), Request(Request),
      Vendors(Config.Root, Sources.SourceFolder),
      Others(Sources, Config, Project, Request.SeeksOmittedFiles) {}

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

SiteSet Workspace::findWantedSites() const {
  SiteSet Sites = Narrowable;
  for (const Finding &F : Current->Checked.Results.Findings)
    if (F.Fixable && isWanted(F))
      Sites.insert(F.Site);
  return Sites;
}

void Workspace::rewind() {
  if (First)
    Current = std::move(First);
  // The files on disk may have the edits of a trial by now.
  Current->Text.insert(Originals.begin(), Originals.end());
}

void Workspace::moveTo(std::unique_ptr<Snapshot> Next) {
  std::unique_ptr<Snapshot> Last = std::exchange(Current, std::move(Next));
  if (!First)
    First = std::move(Last);
  Current->limit(Others.review(*Current, HasMain), Config);
}

/// Takes the first snapshot, of the database's own configurations.
Error Workspace::survey() {
  Project.setJobs(Sources.Jobs);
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
  HasMain = padlint::hasMain(Current->Source);
  Limits.emplace(Sources, Read, Config.Root);
  Trouble.Errors = Current->Checked.Results.Errors;
  Trouble.Notices = Current->Checked.Results.Notices;
  return Error::success();
}

Error Workspace::open() {
  if (Error Failure = survey())
    return Failure;
  if (Request.Narrows)
    for (const RecordAdvice &Each : advise())
      Narrowable.insert(Each.Site);

  Others.findOmittedFiles(*Current, findWantedSites());
  for (;;) {
    Expected<bool> Widened = Others.widen(*Current, findWantedSites());
    if (!Widened)
      return Widened.takeError();
    if (!*Widened)
      break;
    if (Error Failure = takeSnapshot(Request.Buffers).moveInto(Current))
      return Failure;
  }
  // A copy of a definition changes with it, even in a file that is omitted.
  const DuplicateDefinitions Copies(Current->Source);
  for (const Record &R : llvm::make_second_range(Current->Source.Records))
    if (InScope.contains({R.Where.File, R.writtenName()}))
      for (const Record *Copy : Copies.of(R))
        InScope.emplace(Copy->Where.File, Copy->writtenName());
  if (std::optional<std::string> Limit = Others.describeLimit())
    Trouble.Notices.push_back(std::move(*Limit));
  Inputs = Project.inputs();
  llvm::append_range(Inputs, Others.inputs());
  Current->limit(Others.review(*Current, HasMain), Config);
  return Error::success();
}

std::vector<RecordAdvice> Workspace::advise(const AdviceRequest *Wanted) {
  WorkspaceView View(*this);
  return padlint::advise(Current->Source, Current->Notes, Config, View, Wanted);
}

std::map<SiteId, FixProspect> Workspace::findProspects() const {
  std::map<SiteId, FixProspect> Prospects;
  for (const Finding &F : Current->Checked.Results.Findings) {
    if (!isWanted(F))
      continue;
    const auto Allowed = Current->Limited.Plans.find(F.Site);
    const ArrayRef<Assumption> Made = Current->assumptionsOf(F.Site);
    FixProspect &Found = Prospects[F.Site];
    if (F.Obstacle) {
      Found.Obstacle = {F.Obstacle};
    } else if (Allowed == Current->Limited.Plans.end() ||
               Allowed->second.Total >
                   Current->Checked.Plans.at(F.Site).Total) {
      if (const std::optional<OrderFact> Limit = Current->limitOf(F.Site))
        Found.Obstacle = {Limit->Why, Limit->Where};
    } else if (Made.empty()) {
      Found = {"padlint fix", /*IsProven=*/true};
    } else {
      Found = {"padlint fix --allow=unproven", /*IsProven=*/false,
               Made.front().Place};
    }
  }
  return Prospects;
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
    Originals.try_emplace(Path, *Old);
    Text[Path] =
        applyEdits(Current->Text.try_emplace(Path, *Old).first->second, Edits);
  }
  return takeSnapshot(std::move(Text));
}

} // namespace padlint
