// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// heaptrack's script would lose a profile to Ctrl-C and hide the program's
/// process, so its library and its interpreter are run directly.

#include "profile/Recorder.h"

#include "profile/Formats.h"
#include "support/Process.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <thread>
#include <unistd.h>

namespace padlint {

namespace sys = llvm::sys;
using namespace std::chrono_literals;

static constexpr auto PollingInterval = 10ms;

struct Recorder::Ending {
  /// Zero if Ctrl-C has stopped the program.
  int ExitCode = 0;
  /// The signal that asks padlint to end, or 0.
  int Termination = 0;
  uint64_t ResidentBytes = 0;
};

static std::string preloadedLibraries() {
  return sys::Process::GetEnv("LD_PRELOAD").value_or("");
}

static Expected<std::string> findProfiledProgram(StringRef Command) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(Command, Saver, Words);
  if (Words.empty())
    return createStringError("--run needs a command");
  const StringRef Name = Words.front();
  if (const auto Path = sys::findProgramByName(Name);
      Path && sys::fs::can_execute(*Path))
    return *Path;
  // The shell may yet expand it.
  if (Name.find_first_of("$~*") != StringRef::npos)
    return "";
  return createStringError("--run: '" + Name +
                           "' is not a program; build it first, and start the "
                           "command with it, as in --run='./server -v'");
}

/// The value that heaptrack's installation has given a variable of its script.
static std::string heaptrackFolder(const std::string &Script,
                                   StringRef Variable) {
  const auto Text = llvm::MemoryBuffer::getFile(Script);
  const StringRef Code = Text ? (*Text)->getBuffer() : "";
  return absoluteFrom(
      Code.split((Variable + "=\"").str()).second.split('"').first,
      sys::path::parent_path(Script));
}

Expected<Recorder> Recorder::prepare(StringRef Command) {
  Recorder Result;
  Result.Command = Command;
  if (Error Failure = findProfiledProgram(Command).moveInto(Result.Program))
    return Failure;
  Result.Linked = findLinkedAllocator(Result.Program, preloadedLibraries());
  if (Result.tool() != Profiler::Heaptrack)
    return Result;

  const auto Found = sys::findProgramByName("heaptrack");
  if (!Found)
    return createStringError(
        "--run needs heaptrack, which is not in the PATH; install "
        "it (apt install heaptrack), or give --profile or --count");
  const std::string Script = realPath(*Found, "/");
  Result.Library =
      heaptrackFolder(Script, "LIB_REL_PATH") + "/libheaptrack_preload.so";
  Result.Interpreter =
      heaptrackFolder(Script, "LIBEXEC_REL_PATH") + "/heaptrack_interpret";
  if (!sys::fs::exists(Result.Library) || !sys::fs::exists(Result.Interpreter))
    return createStringError("--run cannot find the library of '" + Script +
                             "'; run heaptrack yourself, and give --profile");
  return Result;
}

Profiler Recorder::tool() const {
  if (!Linked.BypassesHeaptrack || !Linked.HasProfiler)
    return Profiler::Heaptrack;
  return Linked.Kind == Allocator::Jemalloc ? Profiler::Jemalloc
                                            : Profiler::Gperftools;
}

/// The most anonymous memory that \p Process or a descendant has, among those
/// that run \p Program. Zero on a system without Linux's /proc.
static uint64_t residentBytes(StringRef Process, const std::string &Program) {
  const std::string Folder = ("/proc/" + Process).str();
  auto Read = [&](const Twine &Name) {
    const auto File = llvm::MemoryBuffer::getFileAsStream(Folder + Name);
    return File ? (*File)->getBuffer().str() : "";
  };
  uint64_t KiB = 0;
  if (sys::fs::equivalent(Folder + "/exe", Program))
    StringRef(Read("/status"))
        .split("RssAnon:")
        .second.ltrim()
        .consumeInteger(10, KiB);
  uint64_t Most = KiB << 10;
  const std::string Children = Read("/task/" + Process + "/children");
  for (const StringRef Child : llvm::split(Children, ' '))
    if (!Child.empty())
      Most = std::max(Most, residentBytes(Child, Program));
  return Most;
}

Expected<Recorder::Ending>
Recorder::supervise(ArrayRef<std::string> Variables, StringRef Folder,
                    llvm::function_ref<bool()> Collect) const {
  // Only the program gets the variables, and no `$(...)` in its arguments.
  const std::string Script = formatv(
      R"(profile() {{ export {0}; exec "$@"; }; profile {1})",
      llvm::join(llvm::map_range(Variables, quoteForShell), " "), Command);
  auto Started =
      ShellProcess::start(Script, STDIN_FILENO, absoluteFrom("log", Folder));
  if (!Started)
    return Started.takeError();
  ShellProcess &Running = **Started;

  Ending Result;
  bool WasStopped = false;
  auto NextSample = std::chrono::steady_clock::now();
  std::optional<int> Code;
  while (Collect() || !Code) {
    Code = Running.poll();
    if (const std::optional<Interruption> Caught = SignalCatcher::take()) {
      if (Caught->Signal != SIGINT)
        return Ending{.Termination = Caught->Signal};
      Running.pass(*Caught);
      WasStopped = true;
    }
    if (const auto Now = std::chrono::steady_clock::now();
        !Code && Now >= NextSample) {
      NextSample = Now + PollingInterval;
      Result.ResidentBytes =
          std::max(Result.ResidentBytes,
                   residentBytes(std::to_string(Running.id()), Program));
    }
  }
  Result.ExitCode = WasStopped ? 0 : Code.value_or(0);
  return Result;
}

Expected<Recorder::Ending>
Recorder::runUnderHeaptrack(StringRef Folder,
                            const std::string &Destination) const {
  // A daemon that the program forks would keep a pipe open for ever. So padlint
  // relays the events, and ends them when the program has ended.
  const std::string Events = absoluteFrom("events", Folder);
  std::array<int, 2> Relay{};
  if (::mkfifo(Events.c_str(), S_IRUSR | S_IWUSR) || ::pipe(Relay.data()))
    return llvm::errorCodeToError(llvm::errnoAsErrorCode());
  for (const int End : Relay)
    ::fcntl(End, F_SETFD, FD_CLOEXEC);
  pollfd Source{::open(Events.c_str(), O_RDWR | O_CLOEXEC), POLLIN, 0};
  llvm::raw_fd_ostream Sink(Relay[1], /*shouldClose=*/true);
  const auto Cleanup = llvm::make_scope_exit([&] {
    Sink.clear_error();
    ::close(Source.fd);
    // LLVM removes no FIFO.
    ::unlink(Events.c_str());
  });

  // zstd keeps up with more events than gzip, so heaptrack prefers it too.
  auto Packer = ShellProcess::start(
      formatv("{0} | {1} -c >{2}", quoteForShell(Interpreter),
              sys::findProgramByName("zstd") ? "zstd" : "gzip",
              quoteForShell(Destination)),
      Relay[0], absoluteFrom("interpreter-log", Folder));
  ::close(Relay[0]);
  if (!Packer)
    return Packer.takeError();

  // A shared allocator has an `operator new` that never calls `malloc`. The
  // standard one does, and wins if its library is loaded first.
  std::vector<std::string> Preloads{Library};
  if (Linked.Kind)
    llvm::append_range(Preloads, Linked.CXXRuntime);
  Preloads.push_back(preloadedLibraries());

  std::vector<char> Piece(size_t{1} << 16);
  Sink.SetUnbuffered();
  Expected<Ending> Result =
      supervise({"LD_PRELOAD=" + llvm::join(Preloads, ":"),
                 "DUMP_HEAPTRACK_OUTPUT=" + Events},
                Folder, [&] {
                  const ssize_t Length =
                      ::poll(&Source, 1, PollingInterval.count()) > 0
                          ? ::read(Source.fd, Piece.data(), Piece.size())
                          : 0;
                  Sink.write(Piece.data(), std::max<ssize_t>(Length, 0));
                  return Length > 0;
                });
  Sink.close();
  while (Result && !Result->Termination && !(*Packer)->poll())
    std::this_thread::sleep_for(PollingInterval);
  return Result;
}

/// The bytes in a dump, or nothing if it is still being written.
static std::optional<uint64_t> liveBytesIn(const std::string &Dump,
                                           Profiler Tool) {
  const auto Input = llvm::expectedToOptional(ByteStream::open(Dump));
  const auto Read = Tool == Profiler::Jemalloc ? readJemalloc : readGperftools;
  const std::optional<RawStacks> Raw =
      Input ? llvm::expectedToOptional(Read(**Input)) : std::nullopt;
  if (!Raw || Raw->Mappings.empty() || (*Input)->endsWithinLine())
    return std::nullopt;
  uint64_t Bytes = 0;
  for (const RawStacks::Stack &Stack : Raw->Stacks)
    Bytes += Stack.Live.Bytes;
  return Bytes;
}

/// These profilers know no peak. They dump the heap now and then and at the
/// exit, and the largest dump is kept.
Expected<Recorder::Ending>
Recorder::runWithDumps(StringRef Folder, const std::string &Destination) const {
  const std::string Prefix = absoluteFrom("dump", Folder);
  std::vector<std::string> Variables{"HEAPPROFILE=" + Prefix,
                                     "HEAP_PROFILE_INUSE_INTERVAL=4194304"};
  if (tool() == Profiler::Jemalloc) {
    Variables.clear();
    for (const StringRef Name : {"MALLOC_CONF", "JE_MALLOC_CONF"}) {
      const std::optional<std::string> Own = sys::Process::GetEnv(Name);
      Variables.push_back(formatv("{0}={1}prof:true,prof_final:true,"
                                  "lg_prof_sample:12,lg_prof_interval:23,"
                                  "prof_prefix:{2}",
                                  Name, Own ? *Own + "," : "", Prefix));
    }
  }

  uint64_t Largest = 0;
  auto KeepLargest = [&] {
    std::error_code Failure;
    for (sys::fs::directory_iterator File(Folder, Failure), End; File != End;
         File.increment(Failure)) {
      const std::optional<uint64_t> Bytes =
          File->path().ends_with(".heap") ? liveBytesIn(File->path(), tool())
                                          : std::nullopt;
      if (Bytes > Largest && !sys::fs::copy_file(File->path(), Destination))
        Largest = Bytes.value_or(0);
      if (Bytes)
        std::ignore = sys::fs::remove(File->path());
    }
    std::this_thread::sleep_for(PollingInterval);
    return false;
  };
  return supervise(Variables, Folder, KeepLargest);
}

/// The end of what the program printed.
static std::string lastWords(const std::string &LogPath) {
  constexpr size_t MostLines = 5;
  const auto Log = llvm::MemoryBuffer::getFile(LogPath);
  SmallVector<StringRef> Lines;
  llvm::SplitString(Log ? (*Log)->getBuffer().take_back(1000) : "", Lines,
                    "\n");
  return Lines.empty()
             ? ""
             : "; it printed: " +
                   llvm::join(ArrayRef(Lines).take_back(MostLines), " | ");
}

Expected<Profile> Recorder::record(const std::string &Destination) const {
  SmallString<128> Folder;
  if (const std::error_code Failure =
          sys::fs::createUniqueDirectory("padlint", Folder))
    return createStringError("cannot make a folder for the profile: " +
                             Failure.message());
  std::optional<SignalCatcher> Catcher(std::in_place);
  Expected<Ending> Ended = tool() == Profiler::Heaptrack
                               ? runUnderHeaptrack(Folder, Destination)
                               : runWithDumps(Folder, Destination);
  const std::string Printed = lastWords(absoluteFrom("log", Folder));
  std::ignore = sys::fs::remove_directories(Folder);
  Catcher.reset();

  if (!Ended)
    return Ended.takeError();
  if (Ended->Termination) {
    std::ignore = sys::fs::remove(Destination);
    std::raise(Ended->Termination);
  }
  if (Ended->ExitCode)
    return createStringError(formatv("the command '{0}' failed with {1}{2}",
                                     Command, Ended->ExitCode, Printed));
  Expected<Profile> Result = readProfile(Destination);
  if (!Result)
    return llvm::handleErrors(
        Result.takeError(), [&](const llvm::FileError &Failure) {
          return createStringError("--run: " +
                                   Failure.messageWithoutFileInfo());
        });
  Result->ResidentBytes = Ended->ResidentBytes;
  if (Linked.Kind)
    Result->Heap = Linked.Kind;
  if (Linked.Kind && Linked.BypassesHeaptrack && !Linked.HasProfiler)
    Result->BlindSpots.push_back(
        because(Code::HiddenAllocator, nameOf(*Linked.Kind)));
  return Result;
}

} // namespace padlint
