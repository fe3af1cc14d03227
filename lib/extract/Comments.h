// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Keeps together the fields whose comments make sense only in a row.

#ifndef PADLINT_EXTRACT_COMMENTS_H
#define PADLINT_EXTRACT_COMMENTS_H

#include "extract/UseRecorder.h"

namespace padlint {

void addCommentFacts(const clang::RecordDecl &Definition, UseRecorder &Uses);

} // namespace padlint

#endif // PADLINT_EXTRACT_COMMENTS_H
