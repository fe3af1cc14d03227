// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the expressions that count a record's bytes, or step between its
/// fields. Each shows by itself, wherever the address goes.

#ifndef PADLINT_EXTRACT_OFFSETS_H
#define PADLINT_EXTRACT_OFFSETS_H

#include "extract/UseRecorder.h"

namespace padlint {

void addOffsetFacts(const clang::Stmt &S, UseRecorder &Uses);

} // namespace padlint

#endif // PADLINT_EXTRACT_OFFSETS_H
