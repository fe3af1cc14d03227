// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The one order that serves every layout of a definition.

#ifndef PADLINT_DESCRIBE_REORDERING_H
#define PADLINT_DESCRIBE_REORDERING_H

#include "describe/RuntimeLayouts.h"
#include "order/Constraints.h"

namespace padlint {

struct Reordering {
  /// The layouts of the definition: its targets, instantiations and
  /// configurations.
  std::vector<RecordId> Records;
  /// Parallel to Records: the order in which the compiler will place fields.
  std::vector<FieldOrder> FieldOrders;
  /// The fields of all the layouts, as written.
  std::vector<const Field *> Fields;
  /// Indices into Fields, in the advised order.
  std::vector<unsigned> Order;
  /// The ivars, synthesized or from an extension, that must be declared in the
  /// @implementation.
  std::vector<const Field *> Declare;
  uint64_t Total = 0;
  unsigned Moves = 0;
  bool Minimal = false;
};

enum class Goal : uint8_t {
  Size,
  /// The size without tail padding, which is where a derived class starts.
  DataEnd,
};

/// The best order for \p Records, if it beats the written one. It asks for
/// backing ivars, or crosses C++ access sections, only where that saves more.
std::optional<Reordering> reorder(ArrayRef<RecordId> Records,
                                  Restrictions Limits, RuntimeLayouts &Layouts,
                                  Goal Aim = Goal::Size);

} // namespace padlint

#endif // PADLINT_DESCRIBE_REORDERING_H
