// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The edits that give a field or an enumeration a narrower declaration.

#ifndef PADLINT_REWRITE_RETYPING_H
#define PADLINT_REWRITE_RETYPING_H

#include "advice/Adviser.h"
#include "rewrite/Edits.h"

namespace padlint {

/// \p Text is that of the file of \p Wanted. A new type is spelled with
/// <stdint.h> if the file does so before it.
void addRetyping(const Narrowing &Wanted, StringRef Text,
                 std::vector<Edit> &Into);

} // namespace padlint

#endif // PADLINT_REWRITE_RETYPING_H
