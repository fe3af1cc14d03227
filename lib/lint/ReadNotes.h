// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reads suppression comments, and the lines to quote, from the source text.

#ifndef PADLINT_LINT_READNOTES_H
#define PADLINT_LINT_READNOTES_H

#include "config/Vendored.h"
#include "facts/Program.h"
#include "model/SourceNotes.h"

namespace padlint {

/// Reads the files that define \p Source's records. Those of system headers
/// are read only with \p SystemHeaders.
SourceNotes readSourceNotes(const Program &Source, bool SystemHeaders,
                            SourceReader Read, VendorFinder &Vendors);

/// What tells whether \p File, which holds \p Text, is ours to edit.
FileNotes readOrigin(StringRef File, StringRef Text, VendorFinder &Vendors);

} // namespace padlint

#endif // PADLINT_LINT_READNOTES_H
