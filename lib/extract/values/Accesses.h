// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the reads and stores of fields, and the integers that flow into them.

#ifndef PADLINT_EXTRACT_VALUES_ACCESSES_H
#define PADLINT_EXTRACT_VALUES_ACCESSES_H

#include "extract/values/Consumers.h"
#include "extract/values/ValueRecorder.h"

namespace padlint {

void addValueFacts(const clang::Stmt &S, Ancestors Around,
                   ValueRecorder &Recorder);

void addValueFacts(const clang::Decl &D, ValueRecorder &Recorder);

} // namespace padlint

#endif // PADLINT_EXTRACT_VALUES_ACCESSES_H
