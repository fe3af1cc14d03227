// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The sizes of types and terms, by the rules.

#ifndef PADLINT_CENSUS_SIZER_H
#define PADLINT_CENSUS_SIZER_H

#include "describe/RuntimeLayouts.h"

namespace padlint {

class Sizer {
public:
  Sizer(const Program &Source,
        const std::map<std::string, uint64_t> &SuperclassSizes)
      : Source(Source), Layouts(Source, SuperclassSizes) {}

  /// Sizes are in bytes.
  uint64_t sizeOf(RecordId Id);
  uint64_t sizeOf(const Type &Ty, uint64_t TargetId);

  /// Of one element. For an Objective-C class, what `+alloc` asks for.
  uint64_t sizeOf(const SizeTerm &Term, uint64_t TargetId);

  /// The alignment that a block for \p Id is asked to have.
  uint64_t blockAlignOf(RecordId Id);

  /// The Objective-C class that makes the size of \p Id a lower bound, if any.
  StringRef unseenClass(RecordId Id) const {
    return Source.record(Id).ObjC ? Layouts.unseenClass(Id) : "";
  }

  RuntimeLayouts &layouts() { return Layouts; }

private:
  const Program &Source;
  RuntimeLayouts Layouts;
};

} // namespace padlint

#endif // PADLINT_CENSUS_SIZER_H
