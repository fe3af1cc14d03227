// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Layouts as others have made them. Only the comparison reads these.

#ifndef PADLINT_MODEL_OBSERVED_H
#define PADLINT_MODEL_OBSERVED_H

#include "model/Record.h"
#include <array>
#include <map>

namespace padlint {

enum class Producer : uint8_t { Clang, DebugInfo };

inline constexpr std::array Producers{Producer::Clang, Producer::DebugInfo};

/// As in "32 by Clang's".
inline StringRef nameOf(Producer Which) {
  return Which == Producer::Clang ? "Clang" : "DWARF";
}

struct ObservedLayout {
  /// For an offset that the producer does not give.
  static constexpr uint64_t Unknown = UINT64_MAX;

  struct BaseOffset {
    Base Which;
    uint64_t Offset = 0;

    void map(auto &IO) {
      IO("base", Which);
      IO("offset", Offset);
    }
  };

  /// For an Objective-C class, the unrounded size.
  uint64_t Size = 0;
  /// Zero if the producer does not give it.
  uint64_t Align = 0;
  /// Parallel to Record::Fields.
  std::vector<uint64_t> FieldOffsets;
  std::vector<BaseOffset> BaseOffsets;
  /// Why the rules do not cover the record, if they do not.
  std::string Unsupported;
  /// How the fields differ other than in their offsets, if they do.
  std::string OtherFields;

  void map(auto &IO) {
    IO("size", Size);
    IO("align", Align);
    IO("field_offsets", FieldOffsets);
    IO("base_offsets", BaseOffsets);
    IO("unsupported", Unsupported);
    IO.sparse("other_fields", OtherFields);
  }
};

using ObservedLayouts = std::map<RecordId, ObservedLayout>;

} // namespace padlint

#endif // PADLINT_MODEL_OBSERVED_H
