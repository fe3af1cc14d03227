// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Runs jobs in child processes, so that a crash, a hang or a runaway
/// allocation inside Clang costs one job.

#ifndef PADLINT_PROJECT_WORKERS_H
#define PADLINT_PROJECT_WORKERS_H

#include "model/LLVM.h"

namespace padlint {

struct WorkerLimits {
  unsigned Count = 1;
  /// For one job. Zero means none.
  unsigned Seconds = 120;
  unsigned Mebibytes = 4096;
};

/// Calls \p Work for each index below \p JobCount, in some child, and \p Done
/// here, with what it returned or with the cause of its death. A child takes
/// many jobs, and keeps its state between them. The process must have one
/// thread. If Ctrl-C or SIGTERM comes, \p BeforeExit runs before the signal has
/// its effect.
Error runInWorkers(size_t JobCount, const WorkerLimits &Limits,
                   llvm::function_ref<std::string(size_t)> Work,
                   llvm::function_ref<void(size_t, Expected<std::string>)> Done,
                   llvm::function_ref<void()> BeforeExit = nullptr);

} // namespace padlint

#endif // PADLINT_PROJECT_WORKERS_H
