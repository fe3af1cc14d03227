// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Checks that edits did what was promised, and no more.

#ifndef PADLINT_FIX_VERIFIER_H
#define PADLINT_FIX_VERIFIER_H

#include "workspace/Snapshot.h"

namespace padlint {

/// Something that edits changed and should not have.
struct Discrepancy {
  Cause Found;
  /// The name of the record that shows it, if one does.
  std::string RecordName;
};

/// The errors and warnings that \p After has and \p Before lacks.
std::vector<Discrepancy> findNewErrors(const Snapshot &Before,
                                       const Snapshot &After);

/// How much of each function must stay as it was. Each level adds to the last.
enum class Sameness : uint8_t { Callees, Values, Conversions };

std::vector<Discrepancy> findChangedFunctions(const Snapshot &Before,
                                              const Snapshot &After,
                                              Sameness Level);

/// Holds \p After against \p Before, from which it was made by applying the
/// plans for \p Applied: no new error or warning, no record larger than it was
/// or than was promised, the same fields, the same value for each in each
/// initializer, and the same callees, types and constants in each function.
std::vector<Discrepancy> findDiscrepancies(const Snapshot &Before,
                                           const Snapshot &After,
                                           ArrayRef<const Finding *> Applied);

} // namespace padlint

#endif // PADLINT_FIX_VERIFIER_H
