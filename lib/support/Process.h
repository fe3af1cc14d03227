// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Runs users' shell commands. LLVM can neither start a process group nor pass
/// a signal on, and a build or a server is a tree of processes.

#ifndef PADLINT_SUPPORT_PROCESS_H
#define PADLINT_SUPPORT_PROCESS_H

#include "model/LLVM.h"
#include <array>
#include <csignal>
#include <memory>

namespace padlint {

struct Interruption {
  int Signal = 0;
  /// The terminal has sent it to each process of its foreground group.
  bool IsFromTerminal = false;
};

/// While one exists, Ctrl-C, SIGTERM and SIGHUP do not end padlint.
class SignalCatcher {
public:
  SignalCatcher();
  SignalCatcher(const SignalCatcher &) = delete;
  SignalCatcher &operator=(const SignalCatcher &) = delete;
  ~SignalCatcher();

  /// The signal that has come since the last call, if any has.
  static std::optional<Interruption> take();

private:
  static constexpr std::array Signals{SIGINT, SIGTERM, SIGHUP};
  std::array<struct sigaction, Signals.size()> OldActions = {};
};

class ShellProcess {
public:
  /// Starts \p Script with `sh`, with both its outputs appended to the file \p
  /// Log. Only padlint's own process group may read its terminal, so the script
  /// joins that group if \p Input is one.
  static Expected<std::unique_ptr<ShellProcess>>
  start(const std::string &Script, int Input, const std::string &Log);
  ShellProcess(const ShellProcess &) = delete;
  ShellProcess &operator=(const ShellProcess &) = delete;
  /// Ends the script, and whatever it has started.
  ~ShellProcess();

  pid_t id() const { return Id; }
  /// Its exit code as a shell gives it, or nothing while it runs.
  std::optional<int> poll();
  void pass(const Interruption &Caught) const;

private:
  ShellProcess(pid_t Id, bool HasGroup) : Id(Id), HasGroup(HasGroup) {}
  /// Returns whether any process was left to get it.
  bool send(int Signal) const;

  pid_t Id;
  bool HasGroup;
  std::optional<int> ExitCode;
};

/// \p Text as one word of a shell command.
std::string quoteForShell(StringRef Text);

} // namespace padlint

#endif // PADLINT_SUPPORT_PROCESS_H
