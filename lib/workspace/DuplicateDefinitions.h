// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Two files can each spell out a record that they pass between them.

#ifndef PADLINT_WORKSPACE_DUPLICATEDEFINITIONS_H
#define PADLINT_WORKSPACE_DUPLICATEDEFINITIONS_H

#include "facts/Program.h"

namespace padlint {

class DuplicateDefinitions {
public:
  explicit DuplicateDefinitions(const Program &Source);

  /// The records of other files with the name and the fields of \p R.
  SmallVector<const Record *, 1> of(const Record &R) const;

private:
  std::multimap<uint64_t, const Record *> ByLikeness;
};

} // namespace padlint

#endif // PADLINT_WORKSPACE_DUPLICATEDEFINITIONS_H
