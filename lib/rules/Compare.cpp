// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rules/Compare.h"

namespace padlint {

static std::optional<uint64_t> observedOffset(const Slot &Part,
                                              const ObservedLayout &Theirs) {
  if (Part.Kind == SlotKind::Field &&
      Theirs.FieldOffsets[Part.Subject] != ObservedLayout::Unknown)
    return Theirs.FieldOffsets[Part.Subject];
  for (const auto &[Which, Offset] : Theirs.BaseOffsets)
    if (Which.Id == Part.Subject &&
        Part.Kind == (Which.Virtual ? SlotKind::VirtualBase : SlotKind::Base))
      return Offset;
  return std::nullopt;
}

std::optional<std::string> firstDifference(const Record &R, const Layout &Ours,
                                           const ObservedLayout &Theirs,
                                           Producer From,
                                           const Program &Source) {
  if (!Theirs.OtherFields.empty())
    return Theirs.OtherFields;
  for (const Slot &Part : Ours.Slots) {
    const bool IsField = Part.Kind == SlotKind::Field;
    // Clang has this ivar only where it takes effect.
    if (IsField && R.Fields[Part.Subject].closesSection())
      continue;
    const std::optional<uint64_t> Offset = observedOffset(Part, Theirs);
    if (Offset && *Offset != Part.Offset)
      return formatv("{0} '{1}' is at bit {2} by our rules and {3} by {4}'s",
                     IsField ? "field" : "base",
                     IsField ? R.Fields[Part.Subject].Name
                             : Source.record(Part.Subject).Name,
                     Part.Offset, *Offset, nameOf(From));
  }
  const uint64_t Size = R.ObjC ? Ours.DataSize : Ours.Size;
  if (Size != Theirs.Size)
    return formatv("the size is {0} by our rules and {1} by {2}'s",
                   Size / ByteBits, Theirs.Size / ByteBits, nameOf(From));
  if (Theirs.Align && Ours.Align != Theirs.Align)
    return formatv("the alignment is {0} by our rules and {1} by {2}'s",
                   Ours.Align / ByteBits, Theirs.Align / ByteBits,
                   nameOf(From));
  return std::nullopt;
}

Layout withObservedFigures(Layout Ours, const ObservedLayout &Theirs) {
  for (Slot &Part : Ours.Slots)
    Part.Offset = observedOffset(Part, Theirs).value_or(Part.Offset);
  Ours.Size = Ours.DataSize = Theirs.Size;
  if (Theirs.Align)
    Ours.Align = Theirs.Align;
  return Ours;
}

} // namespace padlint
