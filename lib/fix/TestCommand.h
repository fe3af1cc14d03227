// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Runs the user's tests.

#ifndef PADLINT_FIX_TESTCOMMAND_H
#define PADLINT_FIX_TESTCOMMAND_H

#include "support/Process.h"
#include <chrono>

namespace padlint {

using Seconds = std::chrono::duration<double>;

struct TestRun {
  enum Ending : uint8_t { Passed, Failed, TimedOut };
  Ending Result = Passed;
  Seconds Time = {};
  /// The end of what it printed.
  std::string Output = {};
};

/// While one exists, Ctrl-C and SIGTERM do not end padlint, which can then put
/// the sources back.
class TestCommand {
public:
  explicit TestCommand(std::string Command) : Command(std::move(Command)) {}

  /// Runs it with the shell. Whatever it has started ends with it. Fails if it
  /// cannot start, or if padlint was interrupted.
  Expected<TestRun> run(std::optional<Seconds> Limit = std::nullopt) const;

private:
  std::string Command;
  SignalCatcher Catcher;
};

} // namespace padlint

#endif // PADLINT_FIX_TESTCOMMAND_H
