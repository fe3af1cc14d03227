// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lsp/QuickFix.h"
#include "fix/Fixer.h"
#include "lsp/Features.h"
#include "report/Wording.h"
#include "toolchain/FileTypes.h"

namespace padlint {

using llvm::json::Array;
using llvm::json::Object;

static Expected<FixResult> fixRecord(const Document &Origin, StringRef Subject,
                                     const Overlay &Buffers,
                                     AnalysisOptions Analysis) {
  const Settings &Config = Origin.settings();
  Expected<JobList> All =
      findJobs(Origin.inputs(), Config, /*WholeDatabase=*/true);
  if (!All)
    return All.takeError();
  // In a project, a header is parsed through its users if it has any.
  for (Job &J : All->Jobs)
    J.IsFallback |= isHeader(J.File) && !All->DatabasePath.empty();

  FixRequest Request;
  Request.Wants = [&](const RecordKey &Key) {
    return Key.first == Origin.name() && Key.second == Subject;
  };
  // With no unsaved text, what is parsed goes to the cache.
  for (const auto &[Path, Text] : Buffers)
    if (const auto Saved = llvm::MemoryBuffer::getFile(Path);
        !Saved || withoutBOM((*Saved)->getBuffer()) != Text)
      Request.Buffers.emplace(Path, Text);
  return fixProject(*All, Config, std::move(Analysis), Request);
}

Expected<Object> makeQuickFix(const Document &Origin, StringRef Subject,
                              const Documents &Open, const Overlay &Buffers,
                              AnalysisOptions Analysis, bool Versioned) {
  Expected<FixResult> Result =
      fixRecord(Origin, Subject, Buffers, std::move(Analysis));
  if (!Result)
    return Result.takeError();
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

  Array WithVersions;
  Object ByURI;
  for (const auto &[File, Change] : Result->Changes) {
    if (!llvm::json::isUTF8(Change.Original))
      return createStringError("'" + File +
                               "' is not UTF-8; open it, or run 'padlint fix'");
    Array Edits;
    PositionFinder Positions(Change.Original);
    for (const Edit &E : Change.Edits) {
      const TextPosition Start = Positions.at(E.Offset);
      Edits.push_back(Object{{"range", toJSON(Start, Positions.at(E.end()))},
                             {"newText", E.Text}});
    }

    const std::string Path = absoluteFrom(File, Origin.settings().Root);
    const auto Known = Open.find(Path);
    const std::string URI =
        Known == Open.end() ? fileURI(Path) : Known->second.URI;
    WithVersions.push_back(Object{
        {"textDocument",
         Object{{"uri", URI},
                {"version", Known == Open.end() ? llvm::json::Value(nullptr)
                                                : Known->second.Version}}},
        {"edits", Array(Edits)}});
    ByURI[URI] = std::move(Edits);
  }
  return Versioned ? Object{{"documentChanges", std::move(WithVersions)}}
                   : Object{{"changes", std::move(ByURI)}};
}

} // namespace padlint
