// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds what keeps an enumeration from taking fewer bytes.

#ifndef PADLINT_EXTRACT_VALUES_ENUMS_H
#define PADLINT_EXTRACT_VALUES_ENUMS_H

#include "extract/values/Consumers.h"
#include "extract/values/ValueRecorder.h"

namespace padlint {

/// Describes one declaration of an enumeration.
void addEnum(const clang::EnumDecl &Declaration, ValueRecorder &Recorder);

/// Notes the enumerations in the type of \p D, if it defines a function or a
/// global variable.
void addEnumDefiner(const clang::Decl &D, ValueRecorder &Recorder);

/// Notes where \p E gives an enumeration a value that may be no enumerator, or
/// relies on its size or its underlying type.
void addEnumUses(const clang::Expr &E, Ancestors Around,
                 ValueRecorder &Recorder);

} // namespace padlint

#endif // PADLINT_EXTRACT_VALUES_ENUMS_H
