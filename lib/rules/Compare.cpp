// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rules/Compare.h"

namespace padlint {

static std::optional<uint64_t> clangOffset(const Slot &Part,
                                           const ClangLayout &Clangs) {
  if (Part.Kind == SlotKind::Field)
    return Clangs.FieldOffsets[Part.Subject];
  for (const auto &[Which, Offset] : Clangs.BaseOffsets)
    if (Which.Id == Part.Subject &&
        Part.Kind == (Which.Virtual ? SlotKind::VirtualBase : SlotKind::Base))
      return Offset;
  return std::nullopt;
}

std::optional<std::string> firstDifference(const Record &R, const Layout &Ours,
                                           const ClangLayout &Clangs,
                                           const Program &Source) {
  for (const Slot &Part : Ours.Slots) {
    const bool IsField = Part.Kind == SlotKind::Field;
    // Clang has this ivar only where it takes effect.
    if (IsField && R.Fields[Part.Subject].closesSection())
      continue;
    const std::optional<uint64_t> Offset = clangOffset(Part, Clangs);
    if (Offset && *Offset != Part.Offset)
      return formatv("{0} '{1}' is at bit {2} by our rules and {3} by Clang's",
                     IsField ? "field" : "base",
                     IsField ? R.Fields[Part.Subject].Name
                             : Source.record(Part.Subject).Name,
                     Part.Offset, *Offset);
  }
  const uint64_t Size = R.ObjC ? Ours.DataSize : Ours.Size;
  if (Size != Clangs.Size)
    return formatv("the size is {0} by our rules and {1} by Clang's",
                   Size / ByteBits, Clangs.Size / ByteBits);
  if (Ours.Align != Clangs.Align)
    return formatv("the alignment is {0} by our rules and {1} by Clang's",
                   Ours.Align / ByteBits, Clangs.Align / ByteBits);
  return std::nullopt;
}

Layout withClangFigures(Layout Ours, const ClangLayout &Clangs) {
  for (Slot &Part : Ours.Slots)
    Part.Offset = clangOffset(Part, Clangs).value_or(Part.Offset);
  Ours.Size = Ours.DataSize = Clangs.Size;
  Ours.Align = Clangs.Align;
  return Ours;
}

} // namespace padlint
