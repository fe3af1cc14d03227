// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lsp/QuickFix.h"
#include "fix/Fixer.h"
#include "lsp/Features.h"
#include "report/Wording.h"
#include "toolchain/FileTypes.h"

namespace padlint {

using llvm::json::Array;
using llvm::json::Object;

/// The database's jobs, and one for each open file that it lacks.
static Expected<JobList> findAllJobs(const Document &Origin,
                                     const Overlay &Buffers) {
  const Settings &Config = Origin.settings();
  Inputs Given = Origin.inputs();
  for (const std::string &Path : llvm::make_first_range(Buffers))
    if (Path != Origin.Path && isCFamily(Path) && isUnder(Path, Config.Root))
      Given.Paths.push_back(Path);
  Expected<JobList> All = findJobs(Given, Config, /*WholeDatabase=*/true);
  if (!All)
    return All;
  // A header is parsed through its users if it has any.
  for (Job &J : All->Jobs)
    J.IsFallback |= isHeader(J.File) &&
                    (!All->DatabasePath.empty() || Given.Paths.size() > 1);
  return All;
}

static Expected<FixResult> fixRecord(const QuickFix &Wanted,
                                     const Document &Origin,
                                     const Overlay &Buffers,
                                     const AnalysisOptions &Analysis) {
  Expected<JobList> All = findAllJobs(Origin, Buffers);
  if (!All)
    return All.takeError();
  FixRequest Request;
  Request.Narrows = Wanted.Narrows;
  Request.Wants = [&](const RecordKey &Key) {
    return Key.first == Origin.name() && Wanted.Subjects.contains(Key.second);
  };
  // With no unsaved text, what is parsed goes to the cache.
  for (const auto &[Path, Text] : Buffers)
    if (const auto Saved = llvm::MemoryBuffer::getFile(Path);
        !Saved || withoutBOM((*Saved)->getBuffer()) != Text)
      Request.Buffers.emplace(Path, Text);
  return fixProject(*All, Origin.settings(), Analysis, Request);
}

/// \p HasMark says that the editor's own text starts with a byte order mark.
static Array textEditsOf(const FileChange &Change, bool HasMark) {
  const StringRef Text = Change.Original;
  auto SplitsLineEnd = [&](unsigned Offset) {
    return Offset && Text.substr(Offset - 1).starts_with("\r\n");
  };
  Array Edits;
  PositionFinder Positions(Text, HasMark);
  for (const Edit &E : Change.Edits) {
    // No position lies between CR and LF. One that would counts as before both.
    std::string NewText = (SplitsLineEnd(E.Offset) ? "\r" : "") + E.Text +
                          (SplitsLineEnd(E.end()) ? "\n" : "");
    const TextPosition Start = Positions.at(E.Offset);
    Edits.push_back(
        Object{{"range",
                toJSON(Start, Positions.at(E.end() + SplitsLineEnd(E.end())))},
               {"newText", std::move(NewText)}});
  }
  return Edits;
}

Expected<Object> makeQuickFix(const QuickFix &Wanted, const Document &Origin,
                              const Documents &Open,
                              const AnalysisOptions &Analysis, bool Versioned) {
  Expected<FixResult> Result =
      fixRecord(Wanted, Origin, buffersFor(Open, Origin), Analysis);
  if (!Result)
    return Result.takeError();
  if (Wanted.Narrows &&
      llvm::all_of(Result->Outcomes, [](const FixOutcome &Outcome) {
        return Outcome.Steps.empty() && !Outcome.Obstacle;
      }))
    return createStringError("in the whole project, no step is proven");
  if (Result->Changes.empty()) {
    if (Result->Outcomes.empty())
      return createStringError(
          "in the whole project, no order of it is smaller");
    const auto &[Why, Where] = *Result->Outcomes.front().Obstacle;
    std::string Text = spell(Why);
    if (!Where.File.empty())
      Text += " (" + Where.File +
              (Where.Line ? ":" + std::to_string(Where.Line) : "") + ")";
    return createStringError(Text);
  }

  const auto ByPath = documentsByPath(Open, Origin);
  Array WithVersions;
  Object ByURI;
  for (const auto &[File, Change] : Result->Changes) {
    if (!llvm::json::isUTF8(Change.Original))
      return createStringError("'" + File +
                               "' is not UTF-8; open it, or run 'padlint fix'");
    const std::string Path = absoluteFrom(File, Origin.settings().Root);
    const Document *Known = ByPath.contains(Path) ? ByPath.at(Path) : nullptr;
    const std::string URI = Known ? Known->URI : fileURI(Path);
    Array Edits =
        textEditsOf(Change, Known && Known->Text.starts_with(ByteOrderMark));
    WithVersions.push_back(
        Object{{"textDocument",
                Object{{"uri", URI},
                       {"version",
                        Known ? llvm::json::Value(Known->Version) : nullptr}}},
               {"edits", Array(Edits)}});
    ByURI[URI] = std::move(Edits);
  }
  return Versioned ? Object{{"documentChanges", std::move(WithVersions)}}
                   : Object{{"changes", std::move(ByURI)}};
}

} // namespace padlint
