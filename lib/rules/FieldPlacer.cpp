// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rules/FieldPlacer.h"

namespace padlint {

llvm::hash_code Cursor::hash() const {
  // The optimiser asks at every step, and up to 64 bytes hash much faster.
  const std::array<uint64_t, 8> Words{DataEnd,
                                      End,
                                      std::max(LentEnd, End),
                                      FreeBits,
                                      OpenUnit,
                                      Align,
                                      PreferredAlign,
                                      (InstanceStart.value_or(0) << 2) |
                                          (AtFirstMember ? 2 : 0) |
                                          (AfterBitField ? 1 : 0)};
  const llvm::hash_code Position = llvm::hash_value(ArrayRef(Words));
  if (Empties.empty())
    return Position;
  return llvm::hash_combine(
      Position, llvm::hash_combine_range(Empties.begin(), Empties.end()));
}

Layout FieldPlacer::layOut(const FieldOrder &Order) const {
  Cursor At = start();
  std::vector<Slot> Fields;
  Fields.reserve(Order.size());
  for (const unsigned Index : Order)
    Fields.push_back({place(At, Index), SlotKind::Field, Index});
  return finish(std::move(At), std::move(Fields));
}

} // namespace padlint
