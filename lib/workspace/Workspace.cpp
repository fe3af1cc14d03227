// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "workspace/Workspace.h"
#include "config/Editable.h"
#include "lint/Deliberate.h"
#include "lint/ReadNotes.h"
#include "toolchain/FileTypes.h"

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

void Workspace::moveTo(std::unique_ptr<Snapshot> Next) {
  Current = std::move(Next);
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
  HasMain = hasMain(Current->Source);
  Limits.emplace(Sources, Read, Config.Root);
  Trouble.Errors = Current->Checked.Results.Errors;
  Trouble.Notices = Current->Checked.Results.Notices;
  return Error::success();
}

Error Workspace::open() {
  if (Error Failure = survey())
    return Failure;
  if (Request.Narrows)
    for (const Counsel &Each : advise())
      Narrowable.insert(Each.Changed.front().Site);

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
  if (std::optional<std::string> Limit = Others.describeLimit())
    Trouble.Notices.push_back(std::move(*Limit));
  Inputs = Project.inputs();
  llvm::append_range(Inputs, Others.inputs());
  moveTo(std::move(Current));
  return Error::success();
}

/// Why no step of advice for \p R is proven, or nothing.
std::string Workspace::describeRisk(const Record &R,
                                    const DuplicateDefinitions &Copies) const {
  if (!Request.SeeksOmittedFiles && isHeader(R.Where.File))
    return "the header's users must agree, which 'padlint advise' checks";
  if (const auto Same = Copies.of(R); !Same.empty())
    return Same.front()->Where.File +
           " defines it too, and may share its objects";
  if (Error Failure = Limits->checkUsers(R.Where.File, *Current))
    return "not all of its users were parsed, as " +
           takeCause(std::move(Failure)).Where.File + " shows";
  const ArrayRef<Assumption> Made = Current->assumptionsOf(R.Site);
  return Made.empty() ? ""
                      : "its layout is not proven free to change, because of " +
                            spellLine(Made.front().Place.Where);
}

std::vector<Counsel> Workspace::advise(ArrayRef<ColdField> Cold) {
  SourceFiles Files(Current->Text);
  const auto Read = Files.readerFrom(Config.Root);
  UnparsedText Text(Current->Source, Read);
  std::map<std::string, bool, std::less<>> Editable;

  const DuplicateDefinitions Copies(Current->Source);
  AdviceRequest Asked;
  Asked.FindUnparsed = [&](const Exposure &Exposed) {
    return Others.findUse(Text, Exposed);
  };
  Asked.FindDoubt = [&](const Record &R) { return describeRisk(R, Copies); };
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
