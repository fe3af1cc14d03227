// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Analysis.h"
#include "census/Budgets.h"
#include "project/AtomicFile.h"

namespace padlint {

static Error writeBudgets(const Session &S, const Report &Results) {
  if (!Results.Errors.empty() && !S.Opts.AllowErrors) {
    S.note("wrote no budgets, since the census is incomplete; --allow-errors "
           "writes them anyway");
    return Error::success();
  }
  const std::string Path = realPath(SettingsFileName, S.Config.Root);
  const auto Old = llvm::MemoryBuffer::getFile(Path);
  if (!Old && Old.getError() != std::errc::no_such_file_or_directory)
    return llvm::createFileError(Path, Old.getError());
  Expected<BudgetEdit> New = addBudgets(Old ? (*Old)->getBuffer() : "",
                                        S.Config, Results, S.Opts.Counting.Top);
  if (!New)
    return llvm::createFileError(S.Paths.local(Path), New.takeError());
  if (Error Failure =
          New->Added ? writeAtomically(Path, New->Text) : Error::success())
    return Failure;
  S.note("added " + countOf(New->Added, "budget") + " to " +
         S.Paths.local(Path));
  return Error::success();
}

Expected<ExitCode> runCensus(const Session &S) {
  const Format Style = S.Opts.Style;
  if (!isDocument(Style))
    return createStringError("census writes text, json, markdown or html");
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
          writeCensusAsMarkdown(*Results.Counted, S.Opts.Counting.Top, OS);
        else
          printCensus(*Results.Counted, S.Opts.Counting.Top, S.Paths, OS);
        if (rankAdvice(Results.Records).empty())
          return;
        if (Style == Format::Markdown)
          writeAdviceAsMarkdown(Results, OS << '\n');
        else if (Style == Format::Text)
          printAdvice(Results, S.Paths,
                      OS << "\nAdvice for the largest records\n");
      }))
    return Failure;
  S.printTrouble(Results);
  if (Error Failure = S.Opts.Counting.WritesBudgets ? writeBudgets(S, Results)
                                                    : Error::success())
    return Failure;
  return Results.Errors.empty() || S.Opts.AllowErrors ? ExitCode::Clean
                                                      : ExitCode::Trouble;
}

} // namespace padlint
