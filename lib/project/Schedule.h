// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Decides which job a worker takes next.

#ifndef PADLINT_PROJECT_SCHEDULE_H
#define PADLINT_PROJECT_SCHEDULE_H

#include <cstddef>
#include <map>

namespace padlint {

/// Gives each worker long runs of consecutive jobs. Neighbouring files share
/// headers and flags, so what one worker learns of those, no other has to.
class Schedule {
public:
  explicit Schedule(size_t JobCount);

  bool empty() const { return Runs.empty(); }
  /// Takes \p Wanted if a run starts there, or else the middle of the longest
  /// run, which leaves the first half to the worker that is heading for it.
  size_t take(size_t Wanted);

private:
  /// The jobs that are left, from the start of each run to its end.
  std::map<size_t, size_t> Runs;
};

} // namespace padlint

#endif // PADLINT_PROJECT_SCHEDULE_H
