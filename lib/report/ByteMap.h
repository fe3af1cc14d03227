// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A record as one character per byte.

#ifndef PADLINT_REPORT_BYTEMAP_H
#define PADLINT_REPORT_BYTEMAP_H

#include "model/Report.h"
#include "llvm/ADT/StringMap.h"

namespace padlint {

/// Gives each member of a record a letter and a colour, so that the map reads
/// with or without colour and a member can be followed to its new place.
class Legend {
public:
  explicit Legend(ArrayRef<Member> Members);
  void print(const Member &M, raw_ostream &OS, unsigned Count = 1) const;

private:
  llvm::StringMap<unsigned> Indices;
};

/// Draws \p E as written and, if it has one, in its suggested order. A hole is
/// `.` and the heap's spare room `_`.
void printByteMaps(const Entry &E, const Legend &Letters, raw_ostream &OS);

} // namespace padlint

#endif // PADLINT_REPORT_BYTEMAP_H
