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

  auto HasTarget = [&](const Entry &Was) {
    return llvm::any_of(New->Results.Records, [&](const Entry &Now) {
      return Now.Triple == Was.Triple;
    });
  };
  if (!Old->Results.Records.empty() && !New->Results.Records.empty() &&
      !HasTarget(Old->Results.Records.front()) &&
      !HasTarget(Old->Results.Records.back()))
    return createStringError("the reports are for different targets");
  if (Old->Shard || New->Shard)
    return createStringError(
        "a shard has only part of a project; merge the shards first");

  const std::optional<Census> &Was = Old->Results.Counted;
  const std::optional<Census> &Now = New->Results.Counted;
  if (Was && Now &&
      (Was->Allocator != Now->Allocator || Was->HasProfile != Now->HasProfile))
    return createStringError(
        "the censuses cannot be compared; take both with one allocator, and "
        "both with a profile or both without");
  if (Was.has_value() != Now.has_value())
    S.note("only one report has a census, so only sizes are compared");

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
  S.printTrouble(New->Results);
  if (!New->Results.Errors.empty() && !S.Config.AllowsErrors) {
    S.note("the new report has errors, so a record that grew may be missing "
           "from it");
    return ExitCode::Trouble;
  }
  return Found.grew() ? ExitCode::Findings : ExitCode::Clean;
}

} // namespace padlint
