// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Savings that need more than a new order. These keys are the JSON format.

#ifndef PADLINT_MODEL_ADVICE_H
#define PADLINT_MODEL_ADVICE_H

#include "model/LLVM.h"
#include <optional>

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

  void map(auto &IO) {
    IO("size", Size);
    IO("proven_size", ProvenSize);
    IO("heap_bytes", HeapBytes);
    IO.sparse("real_bytes", RealBytes);
    IO("steps", Steps);
    IO.sparse("order", Order);
  }
};

} // namespace padlint

#endif // PADLINT_MODEL_ADVICE_H
