// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the records whose layout in the real build may differ from ours.

#ifndef PADLINT_DESCRIBE_DOUBTS_H
#define PADLINT_DESCRIBE_DOUBTS_H

#include "rules/LayoutEngine.h"

namespace padlint {

class Doubts {
public:
  Doubts(LayoutEngine &AsBuilt, LayoutEngine &AsClang)
      : AsBuilt(AsBuilt), AsClang(AsClang) {}

  /// Why the record or one of its parts is in doubt. Empty if none is.
  const std::string &about(RecordId Id);

private:
  std::string findOwn(RecordId Id);
  bool measuresAlike(const Type &Ty, const Record &User);

  LayoutEngine &AsBuilt;
  LayoutEngine &AsClang;
  std::unordered_map<RecordId, std::string> Known;
};

} // namespace padlint

#endif // PADLINT_DESCRIBE_DOUBTS_H
