// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "HostedLint.h"
#include "ast/ParseErrors.h"
#include "ast/Places.h"
#include "extract/ExposurePass.h"
#include "lint/Baseline.h"
#include "lint/Lint.h"
#include "lint/ReadNotes.h"
#include "model/Text.h"
#include "rewrite/Plan.h"
#include "toolchain/FileTypes.h"
#include "workspace/Proof.h"
#include "workspace/Snapshot.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace padlint {

Expected<Settings> findHostedSettings(const SourceManager &Sources,
                                      StringRef Overrides) {
  const std::string Main = Places(Sources, "").nameOf(Sources.getMainFileID());
  Expected<Settings> Config =
      findSettings(Main.empty() ? "/" : llvm::sys::path::parent_path(Main));
  if (!Config)
    return Config.takeError();
  Config->OnlyFindings = Config->HidesVendored = true;
  return overrideSettings(std::move(*Config), Overrides);
}

namespace {
/// The files that hold a program's records, by their names there.
class HostFiles {
public:
  HostFiles(const SourceManager &Sources, const std::string &Root)
      : Sources(Sources), Root(Root) {}

  FileID find(StringRef File) const;
  std::optional<StringRef> operator()(StringRef File) const {
    return Sources.getBufferDataOrNone(find(File));
  }
  SourceLocation locate(const Location &Where) const;

private:
  const SourceManager &Sources;
  const std::string &Root;
  mutable llvm::DenseMap<const FileEntry *, FileID> Known;
};
} // namespace

FileID HostFiles::find(StringRef File) const {
  // SourceManager::translateFile would go through every macro expansion each
  // time.
  if (Known.empty())
    for (const unsigned Index : llvm::seq(Sources.local_sloc_entry_size()))
      if (const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(Index);
          Entry.isFile()) {
        const FileID Id = Sources.getFileID(
            SourceLocation::getFromRawEncoding(Entry.getOffset()));
        Known.try_emplace(Sources.getFileEntryForID(Id), Id);
      }
  const OptionalFileEntryRef Entry =
      Sources.getFileManager().getOptionalFileRef(absoluteFrom(File, Root));
  return Entry ? Known.lookup(&Entry->getFileEntry()) : FileID();
}

SourceLocation HostFiles::locate(const Location &Where) const {
  const FileID File = find(Where.File);
  if (File.isInvalid())
    return {};
  const bool AfterMark =
      Where.Line == 1 && Sources.getBufferData(File).starts_with(ByteOrderMark);
  return Sources.translateLineCol(
      File, Where.Line, Where.Column + (AfterMark ? ByteOrderMark.size() : 0));
}

static FixItHint toFixIt(Edit E, StringRef Text, SourceLocation Start) {
  // Clang would take a space of the next line's indent with a bare removal.
  if (E.Text.empty() && Text.substr(E.end()).starts_with(" ")) {
    E.Text = " ";
    ++E.Length;
  }
  return FixItHint::CreateReplacement(
      CharSourceRange::getCharRange(
          Start.getLocWithOffset(static_cast<int>(E.Offset)),
          Start.getLocWithOffset(static_cast<int>(E.end()))),
      E.Text);
}

/// Gives fix-its to those of \p Findings whose edits are all in the main file,
/// and whose order is proven.
static void addFixIts(const Program &Source, const LintResult &Linted,
                      const Assumptions &Assumed, const Settings &Config,
                      const HostFiles &Files, VendorFinder &Vendors,
                      SourceLocation MainStart, StringRef Main,
                      std::vector<HostedFinding> &Findings) {
  const RewritePlanner Planner(Source, Config, Files, Vendors);
  RuntimeLayouts Layouts(Source, Config.SuperclassSizes);
  for (HostedFinding &Each : Findings) {
    if (!Each.Found.Fixable || Each.Found.Where.File != Main)
      continue;
    const Reordering &Plan = Linted.Plans.at(Each.Found.Site);
    const std::optional<Reordering> Allowed = reorder(
        Plan.Records, {Source.factsAbout(Each.Found.Site), {}}, Layouts);
    if (!Allowed || Allowed->Order != Plan.Order ||
        Assumed.contains(Each.Found.Site) || assumeOfBitFields(Plan, Source))
      continue;
    const std::vector<Edit> Edits = llvm::expectedToOptional(Planner.plan(Plan))
                                        .value_or(std::vector<Edit>());
    if (llvm::all_of(Edits, [&](const Edit &E) { return E.File == Main; }))
      for (const Edit &E : composeEdits(Edits, {}))
        Each.FixIts.push_back(toFixIt(E, Files(Main).value_or(""), MainStart));
  }
}

Expected<std::vector<HostedFinding>> lintHosted(ASTContext &Context,
                                                const HostedPasses &Passes,
                                                const Settings &Config) {
  DiagnosticsEngine &Diagnostics = Context.getDiagnostics();
  std::vector<HostedFinding> Findings;
  if (Diagnostics.hasUncompilableErrorOccurred())
    return Findings;
  // Laying out a record can raise -Wpadded, which the user's build did not.
  const bool WasSuppressed = Diagnostics.getSuppressAllDiagnostics();
  Diagnostics.setSuppressAllDiagnostics(true);
  const CollectOptions Options{Config.Root, Config.SystemHeaders};
  const ParseErrors NoErrors;
  const SourceManager &Sources = Context.getSourceManager();
  const ParsedUnit Unit{Context, *Passes.Macros, NoErrors, Options,
                        Sources.getBufferData(Sources.getMainFileID())};
  Program Source;
  Passes.Records->collect(Unit, Source);
  if (Config.ChecksExposedPadding)
    makeExposurePass()->collect(Unit, Source);
  Diagnostics.setSuppressAllDiagnostics(WasSuppressed);

  const HostFiles Files(Sources, Config.Root);
  VendorFinder Vendors(Config.Root, "");
  LintResult Linted = lint(
      Source, readSourceNotes(Source, Config.SystemHeaders, Files, Vendors),
      Config);
  if (Error Failure =
          applyBaselineFile(Config.Baseline, Linted.Results.Findings)
              .takeError())
    return Failure;
  for (Finding &F : Linted.Results.Findings) {
    const SourceLocation Loc = Files.locate(F.Where);
    Findings.push_back({std::move(F), Loc, {}});
  }

  const std::string Main =
      Places(Sources, Config.Root).nameOf(Sources.getMainFileID());
  if (!isHeader(Main) && llvm::any_of(Findings, [&](const HostedFinding &Each) {
        return Each.Found.Fixable && Each.Found.Where.File == Main;
      })) {
    Diagnostics.setSuppressAllDiagnostics(true);
    Passes.Uses->collect(Unit, Source);
    Diagnostics.setSuppressAllDiagnostics(WasSuppressed);
    UnparsedText Text(Source, Files);
    Verdicts Found =
        prove(Source, Config, hasMain(Source), Text,
              findUnparsedUses(Source, Text, {},
                               [](StringRef, StringRef) { return true; }));
    Source.Facts.merge(Found.Limits);
    addFixIts(Source, Linted, Found.Assumed, Config, Files, Vendors,
              Sources.getLocForStartOfFile(Sources.getMainFileID()), Main,
              Findings);
  }
  return Findings;
}

} // namespace padlint
