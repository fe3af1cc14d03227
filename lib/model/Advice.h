// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Savings that need more than a new order. These keys are the JSON format.

#ifndef PADLINT_MODEL_ADVICE_H
#define PADLINT_MODEL_ADVICE_H

#include "model/Arrangement.h"

namespace padlint {

enum class StepKind : uint8_t {
  NarrowEnum,
  NarrowInteger,
  BitFlags,
  UnusedField,
  OptionalFlags,
  IntoBase,
  ConstructionOrder,
  ColdField,
  FalseSharing,
  /// As advice, it is the order of a base that its derived classes gain from.
  Reorder,
  // Only a plan has these.
  FlatContainer,
  Pool,
  Allocator,
  WhatIf,
};

ArrayRef<StringRef> enumNames(StepKind);

struct AdviceStep {
  std::vector<std::string> Fields;
  std::string Message;
  StepKind Kind = StepKind::NarrowEnum;
  /// `fix --narrow` applies it with no leave to assume.
  bool IsProven = false;

  void map(auto &IO) {
    IO("kind", Kind);
    IO("fields", Fields);
    IO("proven", IsProven);
    IO("message", Message);
  }
};

struct Advice {
  /// After all the steps and Order. False sharing does not count.
  uint64_t Size = 0;
  /// What `fix --narrow` reaches.
  uint64_t ProvenSize = 0;
  /// What Size takes off the footprint of one object.
  uint64_t HeapBytes = 0;
  /// With a census: what it takes off the peak and the static data.
  std::optional<uint64_t> RealBytes;
  /// With a census: what `fix --narrow` takes off. It is not in the JSON.
  uint64_t AppliedBytes = 0;
  std::vector<AdviceStep> Steps;
  /// Empty if the fields may stay where they are.
  std::vector<std::string> Order;
  Arrangement Layout;
  /// Set if the advice is withheld.
  std::optional<Cause> Obstacle;

  void map(auto &IO) {
    IO("size", Size);
    IO("proven_size", ProvenSize);
    IO("heap_bytes", HeapBytes);
    IO.sparse("real_bytes", RealBytes);
    IO("steps", Steps);
    IO.sparse("order", Order);
    IO("layout", Layout);
    IO.sparse("obstacle", Obstacle);
  }
};

/// What `fix` can do about a step.
struct FixProspect {
  /// Empty if the step must be made by hand.
  std::string Command = {};
  bool IsProven = false;
  /// What `fix` would have to assume, or why it refuses.
  std::optional<Cause> Obstacle = {};
};

struct PlanStep {
  StepKind Kind = StepKind::Reorder;
  /// Empty for a step that is about the whole heap.
  std::string RecordName = {};
  Location Where = {};
  std::vector<std::string> Fields = {};
  std::string Message = {};
  /// Alone, and with the steps above it. A user's own idea may cost bytes.
  int64_t Saves = 0;
  int64_t Together = 0;
  FixProspect Fix = {};
  /// That of the record after this step alone.
  std::optional<Arrangement> Layout = {};

  void map(auto &IO) {
    IO("kind", Kind);
    IO("record", RecordName);
    Where.map(IO);
    IO("fields", Fields);
    IO("saves", Saves);
    IO("together", Together);
    IO("proven", Fix.IsProven);
    IO("message", Message);
    IO.sparse("command", Fix.Command);
    IO.sparse("obstacle", Fix.Obstacle);
    IO.sparse("layout", Layout);
  }
};

} // namespace padlint

#endif // PADLINT_MODEL_ADVICE_H
