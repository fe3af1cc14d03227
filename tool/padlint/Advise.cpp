// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Analysis.h"

namespace padlint {

Expected<ExitCode> runAdvise(const Session &S) {
  Expected<Report> Written =
      writeDocument(S, "advise", [&](const Report &Results, raw_ostream &OS) {
        if (S.Opts.Style == Format::Markdown)
          writeAdviceAsMarkdown(Results, OS);
        else
          printAdvice(Results, S.Paths, OS);
      });
  if (!Written)
    return Written.takeError();
  const Report &Results = *Written;
  llvm::errs() << formatv("padlint: {0}, advice for {1}\n",
                          countOf(Results.Records.size(), "record"),
                          rankAdvice(Results.Records).size());
  return Results.Errors.empty() || S.Opts.AllowErrors ? ExitCode::Clean
                                                      : ExitCode::Trouble;
}

} // namespace padlint
