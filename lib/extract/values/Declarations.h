// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Describes the declarations of fields and enumerations for advice.

#ifndef PADLINT_EXTRACT_VALUES_DECLARATIONS_H
#define PADLINT_EXTRACT_VALUES_DECLARATIONS_H

#include "extract/values/ValueRecorder.h"

namespace padlint {

void addField(const clang::FieldDecl &Member, ValueRecorder &Recorder,
              ValueFacts &Into);
void addEnum(const clang::EnumDecl &Definition, ValueRecorder &Recorder,
             ValueFacts &Into);

} // namespace padlint

#endif // PADLINT_EXTRACT_VALUES_DECLARATIONS_H
