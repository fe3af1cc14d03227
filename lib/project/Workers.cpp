// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "project/Workers.h"
#include "model/Reason.h"
#include "project/Schedule.h"
#include "support/Process.h"
#include "llvm/Support/Compiler.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include <array>
#include <csignal>
#include <cstring>
#include <list>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace padlint {

static constexpr int OutOfMemoryStatus = 99;

/// Repeats \p Transfer, which is recv or send, until all of \p Size is done.
static bool transferAll(auto Transfer, int Socket, auto *Data, size_t Size) {
  for (size_t Done = 0; Done < Size;) {
    const ssize_t Count = llvm::sys::RetryAfterSignal(
        -1, Transfer, Socket, Data + Done, Size - Done, MSG_NOSIGNAL);
    if (Count <= 0)
      return false;
    Done += Count;
  }
  return true;
}

static bool sendNumber(int Socket, uint64_t Number) {
  return transferAll(::send, Socket, reinterpret_cast<const char *>(&Number),
                     sizeof(Number));
}

static std::optional<uint64_t> receiveNumber(int Socket) {
  uint64_t Number = 0;
  return transferAll(::recv, Socket, reinterpret_cast<char *>(&Number),
                     sizeof(Number))
             ? std::optional(Number)
             : std::nullopt;
}

static void setLimit(int Resource, rlim_t Bytes) {
  rlimit Limit{};
  getrlimit(Resource, &Limit);
  Limit.rlim_cur = std::min(Bytes, Limit.rlim_max);
  setrlimit(Resource, &Limit);
}

static void confine(const WorkerLimits &Limits) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  // Clang recurses once for each level of nesting.
  setLimit(RLIMIT_STACK, rlim_t{120} << 20);
  setLimit(RLIMIT_CORE, 0);
  // AddressSanitizer reserves terabytes.
  if (Limits.Mebibytes && !LLVM_ADDRESS_SANITIZER_BUILD)
    setLimit(RLIMIT_DATA, rlim_t{Limits.Mebibytes} << 20);
  std::set_new_handler([] { _exit(OutOfMemoryStatus); });
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { _exit(OutOfMemoryStatus); });
  // The parent's handlers would remove the parent's files.
  for (const int Signal : {SIGINT, SIGTERM, SIGHUP, SIGALRM, SIGABRT, SIGSEGV,
                           SIGILL, SIGTRAP, SIGBUS})
    std::signal(Signal, SIG_DFL);
}

[[noreturn]] static void serve(int Socket, const WorkerLimits &Limits,
                               llvm::function_ref<std::string(size_t)> Work) {
  confine(Limits);
  while (const std::optional<uint64_t> Job = receiveNumber(Socket)) {
    alarm(Limits.Seconds);
    const std::string Result = Work(*Job);
    alarm(0);
    if (!sendNumber(Socket, Result.size()) ||
        !transferAll(::send, Socket, Result.data(), Result.size()))
      break;
  }
  _exit(0);
}

namespace {
/// The parent's hold on a child.
class Worker {
public:
  Worker(pid_t Process, int Socket) : Process(Process), Socket(Socket) {}
  Worker(const Worker &) = delete;
  Worker &operator=(const Worker &) = delete;
  ~Worker() { stop(); }

  int socket() const { return Socket; }
  size_t job() const { return Job; }
  /// Should the child be gone, receive() says so.
  void start(size_t Next) { sendNumber(Socket, Job = Next); }
  Expected<std::string> receive(const WorkerLimits &Limits);
  void kill() const { ::kill(Process, SIGKILL); }

private:
  int stop();

  pid_t Process;
  int Socket;
  size_t Job = 0;
};
} // namespace

/// Returns how the child ended.
int Worker::stop() {
  int Status = 0;
  if (Process) {
    // Younger children hold copies of the socket, so closing is not enough.
    shutdown(Socket, SHUT_RDWR);
    close(Socket);
    while (waitpid(Process, &Status, 0) < 0 && errno == EINTR) {
    }
    Process = 0;
  }
  return Status;
}

Expected<std::string> Worker::receive(const WorkerLimits &Limits) {
  if (const std::optional<uint64_t> Size = receiveNumber(Socket))
    if (std::string Result(*Size, '\0');
        transferAll(::recv, Socket, Result.data(), Result.size()))
      return Result;

  const int Status = stop();
  if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGALRM)
    return fail(because(Code::TimedOut, std::to_string(Limits.Seconds)));
  if (WIFEXITED(Status) && WEXITSTATUS(Status) == OutOfMemoryStatus)
    return fail(because(Code::OutOfMemory, std::to_string(Limits.Mebibytes)));
  return fail(because(Code::Crashed, WIFSIGNALED(Status)
                                         ? strsignal(WTERMSIG(Status))
                                         : "it exited"));
}

static Error spawn(const WorkerLimits &Limits,
                   llvm::function_ref<std::string(size_t)> Work,
                   std::list<Worker> &Into) {
  std::array<int, 2> Ends{};
  const pid_t Process =
      socketpair(AF_UNIX, SOCK_STREAM, 0, Ends.data()) ? -1 : fork();
  if (Process < 0)
    return createStringError("cannot start a worker: " + llvm::sys::StrError());
  close(Ends[Process ? 1 : 0]);
  if (Process == 0)
    serve(Ends[1], Limits, Work);
  Into.emplace_back(Process, Ends[0]);
  return Error::success();
}

Error runInWorkers(size_t JobCount, const WorkerLimits &Limits,
                   llvm::function_ref<std::string(size_t)> Work,
                   llvm::function_ref<void(size_t, Expected<std::string>)> Done,
                   llvm::function_ref<void()> BeforeExit) {
  // A signal that comes just before the wait is noticed after this long.
  constexpr int PollMilliseconds = 200;
  std::optional<SignalCatcher> Catcher;
  if (BeforeExit && JobCount)
    Catcher.emplace();
  std::list<Worker> Busy;
  auto Interrupt = [&](int Signal) {
    llvm::for_each(Busy, std::mem_fn(&Worker::kill));
    BeforeExit();
    Catcher.reset();
    std::raise(Signal);
    return createStringError("interrupted");
  };
  Schedule Jobs(JobCount);
  while (!Jobs.empty() || !Busy.empty()) {
    while (!Jobs.empty() && Busy.size() < Limits.Count) {
      if (Error Failure = spawn(Limits, Work, Busy))
        return Failure;
      Busy.back().start(Jobs.take(0));
    }

    std::vector<pollfd> Events;
    for (const Worker &Child : Busy)
      Events.push_back({Child.socket(), POLLIN, 0});
    if (poll(Events.data(), Events.size(), PollMilliseconds) < 0 &&
        errno != EINTR)
      return createStringError("cannot wait for a worker: " +
                               llvm::sys::StrError());
    if (const auto Caught = Catcher ? SignalCatcher::take() : std::nullopt)
      return Interrupt(Caught->Signal);

    auto Position = Busy.begin();
    for (const pollfd &Event : Events) {
      const auto Child = Position++;
      if (!Event.revents)
        continue;
      const size_t Finished = Child->job();
      Expected<std::string> Result = Child->receive(Limits);
      if (Result && !Jobs.empty())
        Child->start(Jobs.take(Finished + 1));
      else
        Busy.erase(Child);
      Done(Finished, std::move(Result));
    }
  }
  if (const auto Caught = Catcher ? SignalCatcher::take() : std::nullopt)
    return Interrupt(Caught->Signal);
  return Error::success();
}

} // namespace padlint
