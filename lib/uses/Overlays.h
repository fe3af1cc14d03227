// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What it asks of two types that one is laid over the other.

#ifndef PADLINT_USES_OVERLAYS_H
#define PADLINT_USES_OVERLAYS_H

#include "uses/UseRecorder.h"

namespace padlint {

/// The same memory is read as \p A and as \p B, as \p How says. Pins what they
/// share at the front; where they share nothing, freezes both.
void noteOverlay(clang::QualType A, clang::QualType B, const Twine &How,
                 clang::SourceLocation Loc, UseRecorder &Uses);

/// Likewise for the members of \p Union. Members that share nothing are taken
/// for alternatives, unless one is a view of the raw bytes.
void noteUnion(const clang::RecordDecl &Union, UseRecorder &Uses);

/// Holds the first field of \p Type in place, and likewise that of the field.
void pinFirstFields(clang::QualType Type, const Twine &Reason,
                    clang::SourceLocation Loc, UseRecorder &Uses);

} // namespace padlint

#endif // PADLINT_USES_OVERLAYS_H
