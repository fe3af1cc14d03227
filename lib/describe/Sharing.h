// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Keeps a new order from making threads share what they did not.

#ifndef PADLINT_DESCRIBE_SHARING_H
#define PADLINT_DESCRIBE_SHARING_H

#include "describe/Reordering.h"

namespace padlint {

/// Indices into Record::Fields, the earlier first.
using FieldPair = std::pair<unsigned, unsigned>;

/// Two bit-fields of separate runs that \p Order puts side by side. They are
/// then one memory location, which two threads may not write.
std::optional<FieldPair> findJoinedRuns(const Record &R,
                                        const FieldOrder &Order);

/// If \p Plan brings two atomics or locks onto one cache line, or joins two
/// runs of bit-fields that threads may write, gives a fact that \p Limits lack
/// and that stands against it.
std::optional<OrderFact> findSharing(const Reordering &Plan,
                                     const Restrictions &Limits,
                                     RuntimeLayouts &Layouts);

} // namespace padlint

#endif // PADLINT_DESCRIBE_SHARING_H
