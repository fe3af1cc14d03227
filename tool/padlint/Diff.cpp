// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Session.h"

namespace padlint {

Expected<ExitCode> runDiff(const Session &S) {
  const std::vector<std::string> &Paths = S.Opts.Given.Paths;
  if (Paths.size() != 2)
    return createStringError("diff takes two JSON reports: OLD and NEW");
  if (!llvm::is_contained({Format::Text, Format::JSON, Format::Markdown},
                          S.Opts.Style))
    return createStringError("diff writes text, json or markdown");
  Expected<StoredReport> Old = readReport(Paths[0]);
  if (!Old)
    return Old.takeError();
  Expected<StoredReport> New = readReport(Paths[1]);
  if (!New)
    return New.takeError();

  const Changes Found = findChanges(Old->Results, New->Results);
  Error Failure = S.writeOutput([&](raw_ostream &OS) {
    if (S.Opts.Style == Format::JSON)
      writeChangesAsJSON(Found, OS);
    else if (S.Opts.Style == Format::Markdown)
      writeChangesAsMarkdown(Found, OS);
    else
      printChanges(Found, S.Paths, OS);
  });
  if (Failure)
    return Failure;
  return llvm::any_of(Found.Resized, std::mem_fn(&Change::grew))
             ? ExitCode::Findings
             : ExitCode::Clean;
}

} // namespace padlint
