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

static void printWithAdvice(const Session &S, const Report &Results,
                            raw_ostream &OS) {
  const bool HasAdvice = !rankAdvice(Results.Records).empty();
  if (S.Opts.Style == Format::Markdown) {
    writeCensusAsMarkdown(*Results.Counted, S.Opts.Counting.Top, OS);
    if (HasAdvice)
      writeAdviceAsMarkdown(Results, OS << '\n');
    return;
  }
  printCensus(*Results.Counted, S.Opts.Counting.Top, S.Paths, OS);
  if (HasAdvice)
    printAdvice(Results, S.Paths, OS << "\nAdvice for the largest records\n");
}

Expected<ExitCode> runCensus(const Session &S) {
  Expected<Report> Written = writeDocument(
      S, "census", std::bind_front(printWithAdvice, std::cref(S)));
  if (!Written)
    return Written.takeError();
  const Report &Results = *Written;
  if (Error Failure = S.Opts.Counting.WritesBudgets ? writeBudgets(S, Results)
                                                    : Error::success())
    return Failure;
  return Results.Errors.empty() || S.Opts.AllowErrors ? ExitCode::Clean
                                                      : ExitCode::Trouble;
}

} // namespace padlint
