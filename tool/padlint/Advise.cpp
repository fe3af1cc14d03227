// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Analysis.h"

namespace padlint {

Expected<ExitCode> runAdvise(const Session &S) {
  const Format Style = S.Opts.Style;
  if (!isDocument(Style))
    return createStringError("advise writes text, json, markdown or html");
  Expected<JobList> Files = findJobs(S.Opts.Given, S.Config);
  if (!Files)
    return Files.takeError();
  Expected<std::unique_ptr<Analysis>> Done = analyse(S, *Files);
  if (!Done)
    return Done.takeError();

  const Report &Results = (*Done)->Linted.Results;
  if (Error Failure = S.writeOutput([&](raw_ostream &OS) {
        if (Style == Format::JSON)
          writeJSON(Results, nullptr, OS);
        else if (Style == Format::HTML)
          writeHTML(Results, OS);
        else if (Style == Format::Markdown)
          writeAdviceAsMarkdown(Results, OS);
        else
          printAdvice(Results, S.Paths, OS);
      }))
    return Failure;
  S.printTrouble(Results);
  llvm::errs() << formatv("padlint: {0}, advice for {1}\n",
                          countOf(Results.Records.size(), "record"),
                          rankAdvice(Results.Records).size());
  return Results.Errors.empty() || S.Opts.AllowErrors ? ExitCode::Clean
                                                      : ExitCode::Trouble;
}

} // namespace padlint
