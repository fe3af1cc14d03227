// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "census/Sizer.h"
#include "rules/TypeLayout.h"

namespace padlint {

uint64_t Sizer::sizeOf(RecordId Id) {
  return (Source.record(Id).ObjC ? Layouts.layout(Id).Size
                                 : Layouts.engine().layout(Id).Size) /
         ByteBits;
}

uint64_t Sizer::sizeOf(const Type &Ty, uint64_t TargetId) {
  return layOutType(Ty, Source.Targets.at(TargetId), Layouts.engine()).Size /
         ByteBits;
}

uint64_t Sizer::sizeOf(const SizeTerm &Term, uint64_t TargetId) {
  if (Term.Ty.Core != Type::Record)
    return sizeOf(Term.Ty, TargetId);
  const Record &R = Source.record(Term.Ty.Value);
  if (R.ObjC)
    return heapRequest(sizeOf(Term.Ty.Value), Source.targetOf(R).Runtime);
  if (!Term.Field.empty())
    for (const Slot &Part : Layouts.engine().layout(Term.Ty.Value).Slots)
      if (Part.Kind == SlotKind::Field &&
          R.Fields[Part.Subject].Name == Term.Field)
        return Part.Offset / ByteBits;
  return sizeOf(Term.Ty, TargetId);
}

uint64_t Sizer::blockAlignOf(RecordId Id) {
  // Objective-C's runtime asks for no alignment.
  return Source.record(Id).ObjC ? 1
                                : Layouts.engine().layout(Id).Align / ByteBits;
}

} // namespace padlint
