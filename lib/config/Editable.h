// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Which files are ours to edit.

#ifndef PADLINT_CONFIG_EDITABLE_H
#define PADLINT_CONFIG_EDITABLE_H

#include "config/Settings.h"
#include "model/Reason.h"

namespace padlint {

/// Why `fix` will not edit the definition of \p R, whatever uses it has.
std::optional<Reason> whyNotEditable(const Record &R, bool InGeneratedFile,
                                     const Settings &Config);

/// Why `fix` will not edit \p File.
std::optional<Reason> whyNotEditable(StringRef File, bool IsGenerated);

/// Whether the top of \p Text says that a program wrote it.
bool looksGenerated(StringRef Text);

} // namespace padlint

#endif // PADLINT_CONFIG_EDITABLE_H
