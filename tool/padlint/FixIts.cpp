// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Gives the findings of a report their checked fixes.

#include "Session.h"
#include "fix/Fixer.h"
#include "toolchain/FileTypes.h"

namespace padlint {

/// One run checks the fixes of all of \p Findings, which are in one source
/// file.
static void attachFixes(const Session &S, Analyser &Parser, const JobList &Own,
                        ArrayRef<Finding *> Findings) {
  const std::string &File = Findings.front()->Where.File;
  FixRequest Request;
  Request.Wants = [&](const RecordKey &Key) { return Key.first == File; };
  Request.SeeksOmittedFiles = false;
  Workspace Alone(Parser, Own, S.Config, Request);
  if (llvm::errorToBool(Alone.open()))
    return;
  std::optional<FixResult> Result =
      llvm::expectedToOptional(fixWorkspace(Alone));
  if (!Result)
    return;
  std::set<StringRef> Whole;
  for (const FixOutcome &Outcome : Result->Outcomes)
    if (Outcome.Status == FixStatus::Fixed)
      Whole.insert(Outcome.Name);
  for (Finding *F : Findings) {
    const std::vector<Edit> &Edits = Result->OwnEdits[{File, F->Subject}];
    if (Whole.contains(F->RecordName) &&
        llvm::all_of(Edits, [&](const Edit &E) { return E.File == File; }))
      F->Fix = composeEdits(Edits, {});
  }
}

void attachFixes(const Session &S, const JobList &Files, Report &Results) {
  std::map<std::string, std::vector<Finding *>> ByFile;
  for (Finding &F : Results.Findings)
    if (F.Fixable && !isHeader(F.Where.File))
      ByFile[F.Where.File].push_back(&F);
  if (ByFile.empty())
    return;
  AnalysisOptions Analysis = S.Opts.Analysis;
  Analysis.Passes.Uses = true;
  Analyser Parser(Files, S.Config, std::move(Analysis));
  std::map<std::string, std::vector<Job>> Jobs;
  for (const Job &J : Files.Jobs)
    Jobs[relativeTo(realPath(J.File, "/"), S.Config.Root)].push_back(J);
  for (const auto &[File, Findings] : ByFile)
    if (Jobs.contains(File))
      attachFixes(S, Parser,
                  {Jobs.at(File),
                   {},
                   Files.DatabasePath,
                   Files.BuildFolder,
                   Files.SourceFolder,
                   Files.Assembly},
                  Findings);
}

} // namespace padlint
