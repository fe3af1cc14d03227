// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The records that a binary's debug information describes.

#ifndef PADLINT_DWARF_READER_H
#define PADLINT_DWARF_READER_H

#include "model/LLVM.h"
#include "llvm/Support/Error.h"
#include "llvm/TargetParser/Triple.h"
#include <set>

namespace padlint {

struct DebugMember {
  /// Empty for an anonymous struct or union.
  std::string Name;
  uint64_t OffsetBits = 0;
  /// Zero unless it is a bit-field.
  uint64_t Width = 0;

  auto operator<=>(const DebugMember &) const = default;
};

struct DebugRecord {
  /// Without its folders, which differ from one machine to the next.
  std::string File;
  /// Without scopes. Empty if it has none.
  std::string Name;
  unsigned Line = 0;
  llvm::Triple::ArchType Architecture = llvm::Triple::UnknownArch;
  uint64_t SizeBits = 0;
  std::vector<DebugMember> Members;
  /// Those of the bases that are not virtual, in order.
  std::vector<uint64_t> BaseOffsets;

  auto operator<=>(const DebugRecord &) const = default;
};

/// Adds the records of the object, archive, library or program at \p Path.
Error readDebugRecords(StringRef Path, std::set<DebugRecord> &Into);

} // namespace padlint

#endif // PADLINT_DWARF_READER_H
