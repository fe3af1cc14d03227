// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/TestCommand.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include <fcntl.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

using namespace std::chrono_literals;

namespace padlint {

static volatile std::sig_atomic_t WasInterrupted = 0;

TestCommand::TestCommand(std::string Command) : Command(std::move(Command)) {
  for (auto [Signal, Old] : llvm::zip_equal(Interruptions, OldHandlers))
    Old = std::signal(Signal, [](int) { WasInterrupted = 1; });
}

TestCommand::~TestCommand() {
  for (auto [Signal, Old] : llvm::zip_equal(Interruptions, OldHandlers))
    std::signal(Signal, Old);
}

/// LLVM cannot start a process group, and a build is a tree of processes.
static pid_t startGroup(const std::string &Command, int Log) {
  const pid_t Child = ::fork();
  if (Child) {
    ::setpgid(Child, Child);
    return Child;
  }
  ::setpgid(0, 0);
  std::signal(SIGPIPE, SIG_DFL);
  ::dup2(::open("/dev/null", O_RDONLY), STDIN_FILENO);
  ::dup2(Log, STDOUT_FILENO);
  ::dup2(Log, STDERR_FILENO);
  ::execl("/bin/sh", "sh", "-c", Command.c_str(), nullptr);
  ::_exit(EXIT_FAILURE);
}

/// A build tool gets a moment to remove the files that it has half written.
static void endGroup(pid_t Group) {
  const auto Deadline = std::chrono::steady_clock::now() + 2s;
  ::kill(-Group, SIGTERM);
  while (std::chrono::steady_clock::now() < Deadline &&
         (::waitpid(Group, nullptr, WNOHANG) == 0 || ::kill(-Group, 0) == 0))
    std::this_thread::sleep_for(10ms);
  ::kill(-Group, SIGKILL);
  ::waitpid(Group, nullptr, 0);
}

Expected<TestRun> TestCommand::run(std::optional<Seconds> Limit) const {
  int Log = -1;
  SmallString<128> LogPath;
  if (const std::error_code Failure = llvm::sys::fs::createTemporaryFile(
          "padlint-test", "log", Log, LogPath))
    return llvm::errorCodeToError(Failure);
  const llvm::FileRemover Cleanup(LogPath);
  const auto Start = std::chrono::steady_clock::now();
  const pid_t Shell = startGroup(Command, Log);
  ::close(Log);
  if (Shell < 0)
    return createStringError("--test: cannot start a process");

  TestRun Run{TestRun::TimedOut};
  while (!WasInterrupted && Run.Time < Limit.value_or(Seconds::max())) {
    std::this_thread::sleep_for(10ms);
    Run.Time = std::chrono::steady_clock::now() - Start;
    if (int Status = 0; ::waitpid(Shell, &Status, WNOHANG) == Shell) {
      Run.Result = Status ? TestRun::Failed : TestRun::Passed;
      break;
    }
  }
  endGroup(Shell);
  if (WasInterrupted)
    return createStringError("interrupted");

  constexpr size_t MostBytes = 64 << 10;
  if (const auto Printed = llvm::MemoryBuffer::getFile(LogPath))
    Run.Output = (*Printed)->getBuffer().take_back(MostBytes);
  return Run;
}

} // namespace padlint
