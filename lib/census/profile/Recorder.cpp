// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "census/profile/Recorder.h"
#include "model/Location.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"
#include <fcntl.h>
#include <thread>
#include <unistd.h>

namespace padlint {

namespace sys = llvm::sys;

/// heaptrack waits for ever if the program never loads its library, as one that
/// is static or lacks a library does not. Opening its pipe ends that wait, and
/// does nothing once the program has the pipe open too.
static void releaseHeaptrack(sys::procid_t Heaptrack) {
  const std::string Pipe = "/tmp/heaptrack_fifo" + std::to_string(Heaptrack);
  if (const int File = ::open(Pipe.c_str(), O_WRONLY | O_NONBLOCK); File >= 0)
    ::close(File);
}

static int waitForHeaptrack(const sys::ProcessInfo &Process) {
  using namespace std::chrono_literals;
  const auto Started = std::chrono::steady_clock::now() + 10s;
  while (std::chrono::steady_clock::now() < Started) {
    if (const sys::ProcessInfo Ended = sys::Wait(Process, 0); Ended.Pid)
      return Ended.ReturnCode;
    std::this_thread::sleep_for(20ms);
  }
  releaseHeaptrack(Process.Pid);
  return sys::Wait(Process, std::nullopt).ReturnCode;
}

/// The end of what the program printed, without heaptrack's own lines.
static std::string lastWords(StringRef LogPath) {
  constexpr size_t MostLines = 5;
  const auto Log = llvm::MemoryBuffer::getFile(LogPath);
  StringRef Text = Log ? (*Log)->getBuffer() : "";
  Text = Text.split("this might take some time...\n").second;
  Text =
      Text.split("heaptrack stats:").first.split("Heaptrack finished!").first;
  SmallVector<StringRef> Lines;
  Text.take_back(1000).split(Lines, '\n', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  return Lines.empty()
             ? ""
             : "; it printed: " +
                   llvm::join(ArrayRef(Lines).take_back(MostLines), " | ");
}

static Error checkProgram(StringRef Command) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(Command, Saver, Words);
  if (Words.empty())
    return createStringError("--run needs a command");
  const StringRef Name = Words.front();
  const auto Path = sys::findProgramByName(Name);
  // The shell may yet expand it.
  if (Name.find_first_of("$~*") != StringRef::npos ||
      (Path && sys::fs::can_execute(*Path)))
    return Error::success();
  return createStringError(
      "--run: '" + Name +
      "' is not a program; the command must "
      "start with the one to profile, as in --run='./server -v'");
}

Expected<Profile> recordProfile(StringRef Command) {
  const auto Heaptrack = sys::findProgramByName("heaptrack");
  if (!Heaptrack)
    return createStringError(
        "--run needs heaptrack, which is not in the PATH; install "
        "it (apt install heaptrack), or give --profile or --count");
  if (Error Failure = checkProgram(Command))
    return Failure;
  SmallString<128> Folder;
  if (const std::error_code Failure =
          sys::fs::createUniqueDirectory("padlint", Folder))
    return createStringError("cannot make a folder for the profile: " +
                             Failure.message());
  const auto Cleanup = llvm::make_scope_exit(
      [&] { std::ignore = sys::fs::remove_directories(Folder); });

  const std::string Stem = absoluteFrom("profile", Folder);
  const std::string Log = absoluteFrom("log", Folder);
  const std::string Script = (R"(exec "$1" -o "$2" )" + Command).str();
  const int Status = waitForHeaptrack(sys::ExecuteNoWait(
      "/bin/sh", {"sh", "-c", Script, "sh", *Heaptrack, Stem}, std::nullopt,
      {std::nullopt, StringRef(Log), StringRef(Log)}));
  if (Status)
    return createStringError(
        formatv("the command '{0}' failed{1}{2}; mend it, or record it with "
                "heaptrack and "
                "give --profile",
                Command, Status > 0 ? " with " + std::to_string(Status) : "",
                lastWords(Log)));
  Expected<Profile> Result =
      readProfile(Stem + (sys::fs::exists(Stem + ".zst") ? ".zst" : ".gz"));
  if (Result)
    return Result;
  // The name of a file that is gone would not help.
  return llvm::handleErrors(
      Result.takeError(), [&](const llvm::FileError &Failure) {
        return createStringError("--run: " + Failure.messageWithoutFileInfo());
      });
}

} // namespace padlint
