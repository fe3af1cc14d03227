// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Handles a list in which one macro gives the values of several fields.

#ifndef PADLINT_EXTRACT_MACROVALUES_H
#define PADLINT_EXTRACT_MACROVALUES_H

#include "extract/UseRecorder.h"

namespace padlint {

/// Gives \p List one element and one item for each such macro, and leaves in
/// \p Fields only the first of its fields. \p Starts are where the parser found
/// the elements.
///
/// The fields of a macro move as one. If the macro spells most of the list,
/// they may instead change places among themselves, and its definition is
/// mended.
void joinMacroValues(SmallVectorImpl<const clang::FieldDecl *> &Fields,
                     ArrayRef<clang::SourceLocation> Starts, OrderedList &List,
                     UseRecorder &Uses);

} // namespace padlint

#endif // PADLINT_EXTRACT_MACROVALUES_H
