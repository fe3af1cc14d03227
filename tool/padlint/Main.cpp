// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Measurement.h"
#include "lsp/Server.h"
#include "llvm/Support/Process.h"
#include <csignal>
#include <unistd.h>

#ifdef PADLINT_MIMALLOC
#include <mimalloc.h>
#include <pthread.h>
#endif

using namespace padlint;

static ExitCode runServer(const Options &Opts) {
  const std::string &Database = Opts.Given.DatabasePath;
  const ServerOptions Serving{
      Database.empty() ? "" : absoluteFrom(Database, Opts.Given.WorkingFolder),
      Opts.Given.Flags, Opts.Override, Opts.Analysis};
  llvm::raw_fd_ostream Output(STDOUT_FILENO, /*shouldClose=*/false);
  const bool WasShutDown = serve(STDIN_FILENO, Output, Serving);
  Output.clear_error();
  // The protocol asks for 1 after an exit without a shutdown.
  return WasShutDown ? ExitCode::Clean : ExitCode::Findings;
}

static Expected<ExitCode> runVerb(const Session &S) {
  switch (S.Opts.Action) {
  case Verb::Fix:
    return runFix(S);
  case Verb::Census:
  case Verb::Advise:
    return runCensus(S);
  case Verb::Diff:
    return runDiff(S);
  case Verb::Merge:
    return runMerge(S);
  default:
    return runAnalysis(S);
  }
}

/// Prints the error that \p Result has, if it has one.
static ExitCode reported(Expected<ExitCode> Result) {
  if (Result)
    return *Result;
  printDiagnostic({}, "error", spell(takeCause(Result.takeError()).Why), {},
                  llvm::errs());
  return ExitCode::Trouble;
}

static Expected<ExitCode> run(ArrayRef<const char *> Arguments) {
  Expected<Options> Opts = parseOptions(Arguments);
  if (!Opts)
    return Opts.takeError();
  // The server finds the settings for each file, and outlives bad ones.
  if (Opts->Action == Verb::Serve)
    return runServer(*Opts);
  Expected<Session> S = Session::open(std::move(*Opts));
  if (!S)
    return S.takeError();
  const ExitCode Code = reported(runVerb(*S));
  settleRecordings(*S, /*HasFailed=*/Code == ExitCode::Trouble);
  return Code;
}

/// Large pages spare a C++ parse many page faults. Only workers get them: a
/// child dies if it writes to an inherited one when the system has no spare.
static void giveWorkersLargePages() {
#ifdef PADLINT_MIMALLOC
  pthread_atfork(nullptr, nullptr, [] {
    mi_option_set_enabled_default(mi_option_large_os_pages, true);
  });
#endif
}

int main(int Count, const char **Arguments) {
  giveWorkersLargePages();
  // A closed pipe must not end a fix half way, or change the exit code.
  std::signal(SIGPIPE, SIG_IGN);
  llvm::raw_fd_ostream &Messages = llvm::errs();
  Messages.enable_colors(Messages.has_colors() &&
                         !llvm::sys::Process::GetEnv("NO_COLOR"));

  const ExitCode Code = reported(run({Arguments, static_cast<size_t>(Count)}));
  Messages.clear_error();
  return static_cast<int>(Code);
}
