// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Session.h"
#include "llvm/Support/Process.h"
#include <csignal>

using namespace padlint;

static Expected<ExitCode> run(ArrayRef<const char *> Arguments) {
  Expected<Options> Opts = parseOptions(Arguments);
  if (!Opts)
    return Opts.takeError();
  Expected<Session> S = Session::open(std::move(*Opts));
  if (!S)
    return S.takeError();
  switch (S->Opts.Action) {
  case Verb::Fix:
    return runFix(*S);
  case Verb::Diff:
    return runDiff(*S);
  case Verb::Merge:
    return runMerge(*S);
  default:
    return runAnalysis(*S);
  }
}

int main(int Count, const char **Arguments) {
  // A closed pipe is reported like any other failure to write.
  std::signal(SIGPIPE, SIG_IGN);
  llvm::raw_fd_ostream &Messages = llvm::errs();
  Messages.enable_colors(Messages.has_colors() &&
                         !llvm::sys::Process::GetEnv("NO_COLOR"));

  Expected<ExitCode> Result = run({Arguments, static_cast<size_t>(Count)});
  const ExitCode Code = Result ? *Result : ExitCode::Trouble;
  if (!Result)
    printDiagnostic({}, "error", toString(Result.takeError()), {}, Messages);
  Messages.clear_error();
  return static_cast<int>(Code);
}
