// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Which files are ours to edit.

#ifndef PADLINT_CONFIG_EDITABLE_H
#define PADLINT_CONFIG_EDITABLE_H

#include "config/Settings.h"
#include "facts/Program.h"
#include "model/SourceNotes.h"

namespace padlint {

/// Why `fix` will not edit the definition of \p R, whatever uses it has.
/// \p Notes are those of its file.
std::optional<Reason> whyNotEditable(const Record &R, const FileNotes &Notes,
                                     const Program &Source,
                                     const Settings &Config);

/// Why `fix` will not edit \p File.
std::optional<Reason> whyNotEditable(StringRef File, const FileNotes &Notes,
                                     const Settings &Config);

/// Whether the top of \p Text says that a program wrote it.
bool looksGenerated(StringRef Text);

} // namespace padlint

#endif // PADLINT_CONFIG_EDITABLE_H
