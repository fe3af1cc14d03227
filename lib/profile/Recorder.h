// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Runs a command under the profiler that can see its heap.

#ifndef PADLINT_PROFILE_RECORDER_H
#define PADLINT_PROFILE_RECORDER_H

#include "profile/Executable.h"
#include "profile/Profile.h"

namespace padlint {

class Recorder {
public:
  /// Finds what would stop a run, without starting one. \p Command is for the
  /// shell, and starts with the program to profile.
  static Expected<Recorder> prepare(StringRef Command);

  Profiler tool() const;

  /// Runs the command until it ends, and passes Ctrl-C on to it. Its output is
  /// shown only if it fails. Whatever was recorded is left at \p Destination,
  /// even then. SIGTERM ends the command and padlint.
  Expected<Profile> record(const std::string &Destination) const;

private:
  struct Ending;
  Expected<Ending> runUnderHeaptrack(StringRef Folder,
                                     const std::string &Destination) const;
  Expected<Ending> runWithDumps(StringRef Folder,
                                const std::string &Destination) const;
  /// Runs the command with \p Variables set. \p Collect waits a moment for
  /// data, and returns whether there may be more.
  Expected<Ending> supervise(ArrayRef<std::string> Variables, StringRef Folder,
                             llvm::function_ref<bool()> Collect) const;

  std::string Command;
  /// Empty if only the shell can tell.
  std::string Program;
  LinkedAllocator Linked;
  /// The two parts of heaptrack.
  std::string Library;
  std::string Interpreter;
};

} // namespace padlint

#endif // PADLINT_PROFILE_RECORDER_H
