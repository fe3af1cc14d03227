// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The verbs `census` and `advise`.

#include "Analysis.h"
#include "census/Budgets.h"
#include "project/AtomicFile.h"

namespace padlint {

static Error writeBudgets(const Session &S, const Report &Results) {
  if (!Results.Errors.empty() && !S.Config.AllowsErrors) {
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

static void print(const Session &S, const Report &Results, raw_ostream &OS) {
  const bool Advises = S.Opts.Action == Verb::Advise;
  const CensusView View{S.Opts.Counting.Top, /*OnlyPlan=*/Advises};
  if (S.Opts.Style == Format::JSON) {
    writeJSON(Results, nullptr, OS);
  } else if (S.Opts.Style == Format::HTML) {
    writeHTML(Results, OS);
  } else if (S.Opts.Style == Format::Markdown) {
    writeJobSummary(OS, [&](raw_ostream &Summary) {
      if (Results.Counted)
        writeCensusAsMarkdown(*Results.Counted, View, Summary);
      writeAdviceAsMarkdown(Results, /*OnlyWithheld=*/!Advises, Summary);
    });
  } else {
    if (Results.Counted)
      printCensus(*Results.Counted, View, S.Paths, OS);
    printAdvice(Results, /*OnlyWithheld=*/!Advises, S.Paths, OS);
  }
}

Expected<ExitCode> runCensus(const Session &S) {
  if (!isDocument(S.Opts.Style))
    return createStringError(
        "census and advise write text, json, markdown or html");
  Expected<JobList> Files = findJobs(S.Opts.Given, S.Config);
  if (!Files)
    return Files.takeError();
  Expected<std::unique_ptr<Analysis>> Done = analyse(S, *Files);
  if (!Done)
    return Done.takeError();
  const Report &Results = (*Done)->Linted.Results;
  if (Error Failure =
          S.writeOutput([&](raw_ostream &OS) { print(S, Results, OS); }))
    return Failure;
  S.printTrouble(Results);

  if (S.Opts.Counting.WritesBudgets)
    if (Error Failure = writeBudgets(S, Results))
      return Failure;
  if (S.Opts.Action == Verb::Advise) {
    const size_t Withheld =
        rankAdvice(Results.Records, &Entry::Withheld).size();
    llvm::errs() << formatv(
        "padlint: {0}, advice for {1}{2}\n",
        countOf(Results.Records.size(), "record"),
        rankAdvice(Results.Records, &Entry::Advised).size(),
        Withheld ? ", withheld for " + std::to_string(Withheld) : "");
  }
  return Results.Errors.empty() || S.Config.AllowsErrors ? ExitCode::Clean
                                                         : ExitCode::Trouble;
}

} // namespace padlint
