// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Collects the variables that hold records, and all static data.

#ifndef PADLINT_EXTRACT_STORAGE_VARIABLES_H
#define PADLINT_EXTRACT_STORAGE_VARIABLES_H

#include "extract/storage/StoredTypes.h"

namespace clang {
class VarDecl;
} // namespace clang

namespace padlint {

/// Adds \p Variable to Program::Statics or Program::OnStack, if it belongs
/// there.
void addVariable(const clang::VarDecl &Variable, StoredTypes &Types,
                 Places &Where, Program &Into);

} // namespace padlint

#endif // PADLINT_EXTRACT_STORAGE_VARIABLES_H
