// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/Process.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Signals.h"
#include <fcntl.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace padlint {

static volatile std::sig_atomic_t CaughtSignal = 0;
static volatile std::sig_atomic_t CaughtFromTerminal = 0;

SignalCatcher::SignalCatcher() {
  // LLVM has installed handlers if it has written a file, even for the signals
  // that were ignored.
  llvm::sys::unregisterHandlers();
  struct sigaction Catch = {};
  Catch.sa_flags = SA_SIGINFO | SA_RESTART;
  Catch.sa_sigaction = [](int Signal, siginfo_t *Sender, void *) {
    CaughtFromTerminal = Sender->si_pid == 0;
    CaughtSignal = Signal;
  };
  for (auto [Signal, Old] : llvm::zip_equal(Signals, OldActions)) {
    ::sigaction(Signal, nullptr, &Old);
    // What `nohup` ignores stays ignored, in our children too.
    if (Old.sa_handler != SIG_IGN)
      ::sigaction(Signal, &Catch, nullptr);
  }
}

SignalCatcher::~SignalCatcher() {
  // LLVM would later put back the handlers that it has found, which are ours.
  llvm::sys::unregisterHandlers();
  for (auto [Signal, Old] : llvm::zip_equal(Signals, OldActions))
    ::sigaction(Signal, &Old, nullptr);
}

std::optional<Interruption> SignalCatcher::take() {
  const Interruption Caught{CaughtSignal, CaughtFromTerminal != 0};
  if (!Caught.Signal)
    return std::nullopt;
  CaughtSignal = 0;
  return Caught;
}

Expected<std::unique_ptr<ShellProcess>>
ShellProcess::start(const std::string &Script, int Input,
                    const std::string &Log) {
  const bool HasGroup = !::isatty(Input);
  const pid_t Child = ::fork();
  if (Child < 0)
    return createStringError("cannot start a process");
  // Both sides do this, since either may be the first to need it.
  if (HasGroup)
    ::setpgid(Child, Child);
  if (Child)
    return std::unique_ptr<ShellProcess>(new ShellProcess(Child, HasGroup));

  std::signal(SIGPIPE, SIG_DFL);
  const int Output =
      ::open(Log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC,
             S_IRUSR | S_IWUSR);
  ::dup2(Input < 0 ? ::open("/dev/null", O_RDONLY | O_CLOEXEC) : Input,
         STDIN_FILENO);
  ::dup2(Output, STDOUT_FILENO);
  ::dup2(Output, STDERR_FILENO);
  ::execl("/bin/sh", "sh", "-c", Script.c_str(), nullptr);
  ::_exit(EXIT_FAILURE);
}

std::optional<int> ShellProcess::poll() {
  constexpr int KilledBySignal = 128;
  if (int Status = 0; !ExitCode && ::waitpid(Id, &Status, WNOHANG) == Id)
    ExitCode = WIFEXITED(Status) ? WEXITSTATUS(Status)
                                 : KilledBySignal + WTERMSIG(Status);
  return ExitCode;
}

bool ShellProcess::send(int Signal) const {
  return (HasGroup || !ExitCode) && ::kill(HasGroup ? -Id : Id, Signal) == 0;
}

void ShellProcess::pass(const Interruption &Caught) const {
  // Many servers take a second Ctrl-C for an order to stop without cleaning up.
  if (HasGroup || !Caught.IsFromTerminal)
    send(Caught.Signal);
}

ShellProcess::~ShellProcess() {
  using namespace std::chrono_literals;
  // A build tool gets a moment to remove the files that it has half written.
  const auto Deadline = std::chrono::steady_clock::now() + 2s;
  send(SIGTERM);
  while (std::chrono::steady_clock::now() < Deadline && (!poll() || send(0)))
    std::this_thread::sleep_for(10ms);
  send(SIGKILL);
  if (!ExitCode)
    ::waitpid(Id, nullptr, 0);
}

std::string quoteForShell(StringRef Text) {
  return "'" + llvm::join(llvm::split(Text, '\''), R"('\'')") + "'";
}

} // namespace padlint
