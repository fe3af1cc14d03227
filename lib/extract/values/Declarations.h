// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Describes the declarations of fields for advice.

#ifndef PADLINT_EXTRACT_VALUES_DECLARATIONS_H
#define PADLINT_EXTRACT_VALUES_DECLARATIONS_H

#include "extract/values/ValueRecorder.h"

namespace padlint {

/// The text of the tokens \p Range, if they are written in the file of
/// \p Anchor.
TextSpan spanOf(clang::SourceRange Range, const clang::Decl &Anchor);

/// Whether a directive stands between its braces, or a macro writes those.
bool hasDirectives(const clang::TagDecl &Definition);

void addField(const clang::FieldDecl &Member, ValueRecorder &Recorder);

} // namespace padlint

#endif // PADLINT_EXTRACT_VALUES_DECLARATIONS_H
