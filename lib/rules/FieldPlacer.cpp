// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rules/FieldPlacer.h"

namespace padlint {

llvm::hash_code Cursor::hash() const {
  const llvm::hash_code Position = llvm::hash_combine(
      DataEnd, End, std::max(LentEnd, End), FreeBits, OpenUnit, Align,
      PreferredAlign, InstanceStart.value_or(0), AtFirstMember, AfterBitField);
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
