// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the expressions that count a record's bytes, or step between its
/// fields. Each shows by itself, wherever the address goes.

#ifndef PADLINT_USES_OFFSETS_H
#define PADLINT_USES_OFFSETS_H

#include "uses/UseRecorder.h"

namespace padlint {

void addOffsetFacts(const clang::Stmt &S, UseRecorder &Uses);

/// Freezes the members of \p Union that another member shows as numbers.
void addUnionFacts(const clang::RecordDecl &Union, UseRecorder &Uses);

} // namespace padlint

#endif // PADLINT_USES_OFFSETS_H
