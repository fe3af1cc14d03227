// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "fix/TestCommand.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include <thread>

namespace padlint {

Expected<TestRun> TestCommand::run(std::optional<Seconds> Limit) const {
  using namespace std::chrono_literals;
  SmallString<128> Log;
  if (const std::error_code Failure =
          llvm::sys::fs::createTemporaryFile("padlint-test", "log", Log))
    return llvm::errorCodeToError(Failure);
  const llvm::FileRemover Cleanup(Log);

  const auto Start = std::chrono::steady_clock::now();
  auto Shell = ShellProcess::start(Command, /*Input=*/-1, Log.c_str());
  if (!Shell)
    return Shell.takeError();
  TestRun Run{TestRun::TimedOut};
  while (Run.Result == TestRun::TimedOut &&
         Run.Time < Limit.value_or(Seconds::max())) {
    std::this_thread::sleep_for(10ms);
    if (SignalCatcher::take())
      return createStringError("interrupted");
    Run.Time = std::chrono::steady_clock::now() - Start;
    if (const std::optional<int> Code = (*Shell)->poll())
      Run.Result = *Code ? TestRun::Failed : TestRun::Passed;
  }
  Shell->reset();

  constexpr size_t MostBytes = 64 << 10;
  if (const auto Printed = llvm::MemoryBuffer::getFile(Log))
    Run.Output = (*Printed)->getBuffer().take_back(MostBytes);
  return Run;
}

} // namespace padlint
