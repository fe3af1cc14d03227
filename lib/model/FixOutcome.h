// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What `fix` did with each record. These keys are its JSON format.

#ifndef PADLINT_MODEL_FIXOUTCOME_H
#define PADLINT_MODEL_FIXOUTCOME_H

#include "model/Assumption.h"
#include "model/Report.h"

namespace padlint {

enum class FixStatus : uint8_t {
  Fixed,
  /// It shrank, but a use keeps it from the smallest order.
  Partial,
  Refused,
};

ArrayRef<StringRef> enumNames(FixStatus);

struct FixOutcome {
  std::string Name;
  Location Where;
  uint64_t OldSize = 0;
  uint64_t NewSize = 0;
  uint64_t HeapSaving = 0;
  /// What stands in the way, unless the record is fixed.
  std::optional<Cause> Obstacle;
  /// The steps from the record to the obstacle.
  std::vector<Cause> Path = {};
  FixStatus Status = FixStatus::Fixed;
  /// With a census: what the smallest order saves in all.
  std::optional<uint64_t> RealBytes = {};
  /// With --narrow: what was done besides the order.
  std::vector<AdviceStep> Steps = {};

  /// Empty if the edit is proven.
  std::vector<Assumption> Assumed = {};

  bool isEdited() const { return Status != FixStatus::Refused; }

  void map(auto &IO) {
    IO("record", Name);
    Where.map(IO);
    IO("outcome", Status);
    IO("old_size", OldSize);
    IO("new_size", NewSize);
    IO("heap_bytes", HeapSaving);
    IO("assumptions", Assumed);
    IO.sparse("real_bytes", RealBytes);
    IO("obstacle", Obstacle);
    IO.sparse("path", Path);
    IO.sparse("steps", Steps);
  }
};

} // namespace padlint

#endif // PADLINT_MODEL_FIXOUTCOME_H
